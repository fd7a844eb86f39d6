\\ Writes the curves in this folder: gp -q generate.gp
\\
\\ They reach the widths and shapes that no named curve does. They are for tests and timing only:
\\ the prime ones have a tiny CM discriminant.

default(parisizemax, 2^30);
setrand(1);

hex(x) = Strprintf("\"%x\"", x);

save(name, field, numbers) =
{
  my(file = fileopen(Str(name, ".json"), "w"), keys = ["a", "b", "gx", "gy", "n", "h"]);
  filewrite1(file, Str("{\n  \"field\": ", field));
  for (i = 1, #keys, filewrite1(file, Str(",\n  \"", keys[i], "\": ", hex(numbers[i]))));
  filewrite(file, "\n}");
  fileclose(file);
}

\\ Coefficients of a random twist. "general" is a curve that has no model with a = -3.
twist(p, shape) =
{
  my(j = Mod(-640320^3, p), k = j / (1728 - j), c = random(Mod(1, p)));
  if (shape == "zero", return([0 * c, c]));
  if (shape == "minus3", if (!issquare(-1 / k, &c), return(0)); c *= (-1)^random(2));
  if (shape == "general" && ispower(-1 / (k * c^2), 4), return(0));
  [3 * k * c^2, 2 * k * c^3];
}

\\ Complex multiplication: if 4p = t^2 + d*v^2, some twist has p + 1 - t points.
primecurve(bits, shape) =
{
  my(d = if (shape == "zero", 3, 163));
  while (1,
    my(t = 2 * random(2^(bits / 2)) + 1, v = 2 * random(2^(bits / 2) \ sqrtint(d)) + 1);
    my(p = (t^2 + d * v^2) / 4, n = p + 1 - t);
    if (logint(p, 2) + 1 != bits || !ispseudoprime(p) || !ispseudoprime(n), next);
    for (try = 1, 50,
      my(ab = twist(p, shape), E, G);
      if (ab === 0, next);
      E = ellinit(ab); G = random(E);
      if (ellmul(E, G, n) == [0],
        my(field = Str("{ \"type\": \"prime\", \"p\": ", hex(p), " }"));
        return(save(Str("prime-", bits, "-", shape), field, concat([lift(ab), lift(G), [n, 1]]))))));
}

\\ A random irreducible polynomial: dense, or a pentanomial whose other terms are low.
polynomial(m, shape) =
{
  while (1,
    my(tail = if (shape == "dense", Pol(binary(random(2^m))), 1 + sum(i = 1, 3, x^random(32))));
    my(f = Mod(1, 2) * (x^m + tail));
    if (polisirreducible(f), return(f)));
}

\\ "koblitz" has a = b = 1, and "binary" has random coefficients.
binarycurve(family, m, shape) =
{
  my(f = polynomial(m, shape), t = ffgen(f), number = (z) -> subst(z.pol, x, 2));
  my(exponents = select(i -> polcoef(f, i) != 0, Vecrev([0..m])));
  while (1,
    my([a, b] = if (family == "koblitz", [t^0, t^0], [random(t), random(t)]));
    my(E = ellinit([1, a, 0, 0, b], t), h = if (trace(a) == 0, 4, 2), n = ellcard(E) / h);
    if (ispseudoprime(n),
      my(field = Str("{ \"type\": \"binary\", \"poly\": ", exponents, " }"));
      my(numbers = concat(apply(number, concat([a, b], ellmul(E, random(E), h))), [n, h]));
      return(save(Str(family, "-", m, "-", shape), field, numbers))));
}

primecurve(256, "minus3");
primecurve(256, "general");
primecurve(448, "zero");
primecurve(544, "general");
primecurve(640, "minus3");
binarycurve("binary", 128, "dense");
binarycurve("binary", 239, "dense");
binarycurve("binary", 457, "sparse");
binarycurve("binary", 521, "dense");
binarycurve("binary", 577, "sparse");
binarycurve("koblitz", 311, "dense");
binarycurve("koblitz", 359, "sparse");
binarycurve("koblitz", 701, "sparse");
setrand(1);
primecurve(1024, "general");
quit;
