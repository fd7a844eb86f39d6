//! Structures put together byte by byte, for what no installed program writes.

use secant::Hash;

use super::*;

pub(super) const SHA256_WITH_ECDSA: &str = "1.2.840.10045.4.3.2";
/// 2030-01-01, within the dates of a default [`Draft`].
pub(super) const NOW: i64 = 1_893_456_000;

pub(super) fn tlv(tag: u16, parts: &[&[u8]]) -> Vec<u8> {
    let (tag, content) = (tag.to_be_bytes(), parts.concat());
    let len = der::Length::try_from(content.len()).unwrap().to_der().unwrap();
    [&tag[usize::from(tag[0] == 0)..], &len, &content].concat()
}

pub(super) fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    tlv(0x30, parts)
}

pub(super) fn oid(dotted: &str) -> Vec<u8> {
    der::asn1::ObjectIdentifier::new_unwrap(dotted).to_der().unwrap()
}

pub(super) fn pem(label: &str, der: &[u8]) -> String {
    let digits = Base64::encode_string(der);
    let lines = Vec::from_iter(digits.as_bytes().chunks(64).map(String::from_utf8_lossy));
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", lines.join("\n"))
}

pub(super) fn point(key: &SecretKey) -> Vec<u8> {
    key.public_key().to_sec1(PointFormat::Uncompressed)
}

pub(super) fn coordinates(key: &SecretKey) -> [Vec<u8>; 2] {
    let point = key.public_key().as_point();
    [point.x().unwrap().to_vec(), point.y().unwrap().to_vec()]
}

pub(super) fn spki(key: &SecretKey) -> Vec<u8> {
    key.public_key().encode(&form(Format::Spki).encoding(Encoding::Der)).unwrap()
}

pub(super) fn foreign_spki(algorithm: &str) -> Vec<u8> {
    sequence(&[&sequence(&[&oid(algorithm)]), &tlv(3, &[&[0; 33]])])
}

pub(super) fn cose(key: &SecretKey, curve: &[u8], has_secret: bool) -> Vec<u8> {
    let [x, y] = coordinates(key);
    let member = |label, value: &[u8]| [&[label, 0x58, value.len() as u8], value].concat();
    let secret = if has_secret { member(0x23, &key.to_bytes()) } else { Vec::new() };
    let start = [0xa4 + u8::from(has_secret), 1, 2, 0x20];
    [&start, curve, &member(0x21, &x), &member(0x22, &y), &secret].concat()
}

pub(super) fn cng(key: &SecretKey, magic: &str, has_secret: bool) -> Vec<u8> {
    let [x, y] = coordinates(key);
    let secret = if has_secret { key.to_bytes().to_vec() } else { Vec::new() };
    [magic.as_bytes(), &(x.len() as u32).to_le_bytes(), &x, &y, &secret].concat()
}

pub(super) fn name(common_name: &str) -> Vec<u8> {
    sequence(&[&tlv(0x31, &[&sequence(&[&oid("2.5.4.3"), &tlv(0x0c, &[common_name.as_bytes()])])])])
}

pub(super) fn time(digits: &str) -> Vec<u8> {
    tlv(if digits.len() == 13 { 0x17 } else { 0x18 }, &[digits.as_bytes()])
}

/// A certificate before it is signed.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) subject: Vec<u8>,
    pub(super) issuer: Vec<u8>,
    pub(super) key: Vec<u8>,
    pub(super) dates: [&'static str; 2],
    pub(super) algorithm: Vec<u8>,
    pub(super) hash: Hash,
    pub(super) is_raw: bool,
    pub(super) extensions: Vec<u8>,
}

impl Draft {
    pub(super) fn new(subject: &str, issuer: &str, key: Vec<u8>) -> Self {
        Self {
            subject: name(subject),
            issuer: name(issuer),
            key,
            dates: ["200101000000Z", "20600101000000Z"],
            algorithm: sequence(&[&oid(SHA256_WITH_ECDSA)]),
            hash: Hash::Sha256,
            is_raw: false,
            extensions: Vec::new(),
        }
    }

    pub(super) fn with(mut self, arc: u8, value: &[u8]) -> Self {
        self.extensions.extend(sequence(&[&oid(&format!("2.5.29.{arc}")), &tlv(4, &[value])]));
        self
    }

    pub(super) fn ca(self) -> Self {
        self.with(19, &sequence(&[&[1, 1, 0xff]]))
    }

    pub(super) fn ids(self, own: &[u8], issuer: &[u8]) -> Self {
        self.with(14, &tlv(4, &[own])).with(35, &sequence(&[&tlv(0x80, &[issuer])]))
    }

    pub(super) fn der(&self, signer: &SecretKey) -> Vec<u8> {
        let validity = sequence(&[&time(self.dates[0]), &time(self.dates[1])]);
        let extensions = tlv(0xa3, &[&sequence(&[&self.extensions])]);
        let (version, serial) = (tlv(0xa0, &[&[2, 1, 2]]), [2, 3, 0, 0x80, 7]);
        let Self { algorithm, issuer, subject, key, .. } = self;
        let fields =
            [&version, &serial[..], algorithm, issuer, &validity, subject, key, &extensions];
        self.seal(&sequence(&fields), signer)
    }

    pub(super) fn pem(&self, signer: &SecretKey) -> String {
        pem("CERTIFICATE", &self.der(signer))
    }

    /// With the draft's issuer, dates and algorithm.
    pub(super) fn revocation_list(&self, signer: &SecretKey) -> Vec<u8> {
        let [issued, next] = self.dates.map(time);
        self.seal(&sequence(&[&[2, 1, 1], &self.algorithm, &self.issuer, &issued, &next]), signer)
    }

    fn seal(&self, signed: &[u8], signer: &SecretKey) -> Vec<u8> {
        let signature = crate::fixtures::sign(signer, &self.hash.digest(signed));
        let raw = signature.to_raw(signer.curve()).unwrap();
        let bytes = if self.is_raw { raw } else { signature.to_der() };
        sequence(&[signed, &self.algorithm, &tlv(3, &[&[0], &bytes])])
    }
}

/// A card-verifiable certificate for the year 2030, signed under SHA-256. Only a root's spells out its curve.
pub(super) fn cv_certificate(
    key: &SecretKey,
    names: [&str; 2],
    [role, hash]: [u8; 2],
    signer: &SecretKey,
) -> Vec<u8> {
    let curve = key.curve();
    let secant::Field::Prime { p, .. } = curve.field() else { panic!("{curve}") };
    let generator = curve.generator().to_sec1(PointFormat::Uncompressed).to_vec();
    let numbers = [p, curve.a(), curve.b(), generator, curve.order(), point(key), curve.cofactor()];
    let fields = (0x81..).zip(numbers).filter(|&(tag, _)| role == 3 || tag == 0x86);
    let fields = Vec::from_iter(fields.flat_map(|(tag, number)| tlv(tag, &[&number])));
    let body = tlv(
        0x7f4e,
        &[
            &tlv(0x5f29, &[&[0]]),
            &tlv(0x42, &[names[1].as_bytes()]),
            &tlv(0x7f49, &[&oid(&format!("0.4.0.127.0.7.2.2.2.2.{hash}")), &fields]),
            &tlv(0x5f20, &[names[0].as_bytes()]),
            &tlv(0x7f4c, &[&oid("0.4.0.127.0.7.3.1.2.1"), &tlv(0x53, &[&[role << 6]])]),
            &tlv(0x5f25, &[&[3, 0, 0, 1, 0, 1]]),
            &tlv(0x5f24, &[&[3, 0, 1, 2, 3, 1]]),
        ],
    );
    let signature = crate::fixtures::sign(signer, &Hash::Sha256.digest(&body));
    tlv(0x7f21, &[&body, &tlv(0x5f37, &[&signature.to_raw(signer.curve()).unwrap()])])
}
