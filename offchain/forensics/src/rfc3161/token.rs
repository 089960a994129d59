//! What a token states, and the signed attributes that tie it to a certificate (RFC 3161 §2.4.2).

use super::{Flaw, MAX_TIMESTAMP_BYTES};
use cms::{
    content_info::ContentInfo,
    signed_data::{EncapsulatedContentInfo, SignedAttributes, SignerInfo},
};
use der::{
    Any, Decode, Encode, Sequence, Tag, Tagged,
    asn1::{ObjectIdentifier, OctetString},
};
use jiff::Timestamp;
use ring::digest::{self, Algorithm};
use rustls_pki_types::CertificateDer;
use x509_cert::spki::AlgorithmIdentifierOwned;

const SIGNED_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.2");
const TST_INFO: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.16.1.4");
const CONTENT_TYPE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.3");
const MESSAGE_DIGEST: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.4");
const SIGNING_CERTIFICATE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.16.2.12");
const SIGNING_CERTIFICATE_V2: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.9.16.2.47");
static HASHES: [(ObjectIdentifier, &Algorithm); 3] = [
    (ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.1"), &digest::SHA256),
    (ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.2"), &digest::SHA384),
    (ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.2.3"), &digest::SHA512),
];

/// None of it is to be believed before `signature` and `signer` are checked.
pub struct Token {
    pub imprint: Imprint,
    pub at: Timestamp,
    /// What `signature` is over. It has the hashes of the statement and of `signer`.
    pub signed: Vec<u8>,
    pub signer: CertificateDer<'static>,
    pub signature: Vec<u8>,
    pub certificates: Vec<CertificateDer<'static>>,
}

/// A hash of something.
pub struct Imprint {
    pub algorithm: &'static Algorithm,
    pub digest: Vec<u8>,
}

/// The `cms` crate's own refuses a certificate that is sent twice, which OpenSSL does and accepts.
#[derive(Sequence)]
struct SignedData {
    version: u8,
    digest_algorithms: Any,
    content: EncapsulatedContentInfo,
    #[asn1(context_specific = "0", tag_mode = "IMPLICIT", optional = "true")]
    certificates: Option<Vec<Any>>,
    #[asn1(context_specific = "1", tag_mode = "IMPLICIT", optional = "true")]
    revocations: Option<Vec<Any>>,
    signers: Any,
}

impl Token {
    pub fn read(response: &[u8]) -> Result<Self, Flaw> {
        let SignedData { content, certificates, signers, .. } = signed_data(response)?;
        // A token has one signer, so a second is trailing data.
        let SignerInfo { digest_alg, signed_attrs, signature, .. } = SignerInfo::from_der(signers.value())?;
        let attributes = signed_attrs.ok_or(Flaw::Malformed)?;
        let signed_type: ObjectIdentifier = attribute(&attributes, CONTENT_TYPE)?.decode_as()?;
        if [content.econtent_type, signed_type] != [TST_INFO; 2] {
            return Err(Flaw::Malformed);
        }
        let statement = octets(&content.econtent.ok_or(Flaw::Malformed)?)?;
        let digest = octets(attribute(&attributes, MESSAGE_DIGEST)?)?;
        if !(Imprint { algorithm: hash_named(&digest_alg)?, digest }).is_of(&statement) {
            return Err(Flaw::Altered);
        }
        let (imprint, at) = read_statement(&statement)?;

        let certificates = certificates.iter().flatten().map(|it| it.to_der().map(CertificateDer::from));
        let certificates = certificates.collect::<der::Result<Vec<_>>>()?;
        let named = signing_certificate(&attributes)?;
        let signer = certificates.iter().find(|it| named.is_of(it)).ok_or(Flaw::NoCertificate)?.clone();
        Ok(Self {
            imprint,
            at,
            signed: attributes.to_der()?,
            signer,
            signature: signature.into_bytes(),
            certificates,
        })
    }
}

impl Imprint {
    fn new(algorithm: &Any, digest: &Any) -> Result<Self, Flaw> {
        Ok(Self { algorithm: hash_named(&algorithm.decode_as()?)?, digest: octets(digest)? })
    }

    fn is_of(&self, bytes: &[u8]) -> bool {
        digest::digest(self.algorithm, bytes).as_ref() == self.digest.as_slice()
    }
}

/// A response is a status and then a token, if one was granted. A token opens with an object identifier.
fn signed_data(response: &[u8]) -> Result<SignedData, Flaw> {
    if response.len() > MAX_TIMESTAMP_BYTES {
        return Err(Flaw::TooLarge);
    }
    let whole = Any::from_der(response)?;
    let token: ContentInfo = match &fields(&whole)?[..] {
        [status, rest @ ..] if status.tag() == Tag::Sequence => {
            // Granted, or granted with changes.
            if first_field(status)?.decode_as::<u8>()? > 1 {
                return Err(Flaw::Refused);
            }
            rest.first().ok_or(Flaw::Malformed)?.decode_as()?
        }
        _ => whole.decode_as()?,
    };
    if token.content_type != SIGNED_DATA {
        return Err(Flaw::Malformed);
    }
    Ok(token.content.decode_as()?)
}

/// A `TSTInfo`.
fn read_statement(statement: &[u8]) -> Result<(Imprint, Timestamp), Flaw> {
    let statement = Vec::<Any>::from_der(statement)?;
    let [version, _policy, imprint, _serial, time, ..] = &statement[..] else { return Err(Flaw::Malformed) };
    match &fields(imprint)?[..] {
        [algorithm, digest] if version.decode_as::<u8>()? == 1 => {
            Ok((Imprint::new(algorithm, digest)?, read_time(time).ok_or(Flaw::Malformed)?))
        }
        _ => Err(Flaw::Malformed),
    }
}

/// Unlike a certificate's time it may have a fraction, which the `der` crate refuses.
fn read_time(time: &Any) -> Option<Timestamp> {
    let text = str::from_utf8(time.value()).ok().filter(|_| time.tag() == Tag::GeneralizedTime)?;
    let (date, time) = text.split_at_checked("YYYYMMDD".len())?;
    format!("{date}T{time}").parse().ok()
}

/// The hash of the signer's certificate (RFC 5816). SHA-1 only picks among certificates here, and many authorities use it.
fn signing_certificate(attributes: &SignedAttributes) -> Result<Imprint, Flaw> {
    let (listing, usual) = match attribute(attributes, SIGNING_CERTIFICATE_V2) {
        Ok(listing) => (listing, &digest::SHA256),
        Err(_) => (attribute(attributes, SIGNING_CERTIFICATE)?, &digest::SHA1_FOR_LEGACY_USE_ONLY),
    };
    match &fields(&first_field(&first_field(listing)?)?)?[..] {
        [digest, ..] if digest.tag() == Tag::OctetString => {
            Ok(Imprint { algorithm: usual, digest: octets(digest)? })
        }
        [algorithm, digest, ..] => Imprint::new(algorithm, digest),
        _ => Err(Flaw::Malformed),
    }
}

/// Its value, which must be the only one.
fn attribute(attributes: &SignedAttributes, name: ObjectIdentifier) -> Result<&Any, Flaw> {
    let mut values = attributes.iter().filter(|it| it.oid == name).flat_map(|it| it.values.iter());
    values.next().filter(|_| values.next().is_none()).ok_or(Flaw::Malformed)
}

fn hash_named(name: &AlgorithmIdentifierOwned) -> Result<&'static Algorithm, Flaw> {
    HASHES.iter().find(|(oid, _)| *oid == name.oid).map(|(_, algorithm)| *algorithm).ok_or(Flaw::WeakHash)
}

fn fields(sequence: &Any) -> der::Result<Vec<Any>> {
    sequence.decode_as()
}

fn first_field(sequence: &Any) -> Result<Any, Flaw> {
    fields(sequence)?.into_iter().next().ok_or(Flaw::Malformed)
}

fn octets(string: &Any) -> der::Result<Vec<u8>> {
    string.decode_as().map(OctetString::into_bytes)
}
