\\ Writes onb.json: gp -q onb.gp > onb.json
\\
\\ Lin04 times seven fields with a type II optimal normal basis, and gives no curves. These are
\\ random ones with a = 0 and cofactor 4. They are for timing only: five degrees are composite.

default(parisizemax, 2^30);
setrand(1);

curve(m) =
{
  my(beta = ffgen(Mod(1, 2) * polsubcyclo(2 * m + 1, m)), b, E, n);
  my(column = (z) -> Colrev(z.pol, m));
  my(change = (Mod(1, 2) * Mat(vector(m, i, column(beta^(2^(i - 1))))))^-1);
  my(number = (z) -> fromdigits(Vec(lift(change * column(z))), 2));
  until (ispseudoprime(n), b = random(beta); E = ellinit([1, 0, 0, 0, b], beta); n = ellcard(E) / 4);
  my(G = ellmul(E, random(E), 4));
  Strprintf(Str("  {\n    \"field\": { \"type\": \"binary\", \"basis\": \"normal\", \"m\": %d, \"T\": 2 },\n",
                "    \"a\": \"0\",\n    \"b\": \"%x\",\n    \"gx\": \"%x\",\n    \"gy\": \"%x\",\n    \"n\": \"%x\"\n  }"),
            m, number(b), number(G[1]), number(G[2]), n);
}

print("[\n", strjoin(apply(curve, [89, 134, 179, 230, 278, 330, 386]), ",\n"), "\n]");
quit;
