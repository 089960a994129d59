//! Whose timestamps count.

use super::{
    Flaw,
    algorithms::{supported, unsupported},
    token::Token,
};
use crate::Error;
use der::{Decode, asn1::ObjectIdentifier};
use rustls_pki_types::{CertificateDer, TrustAnchor, UnixTime, pem::PemObject};
use std::time::Duration;
use webpki::{EndEntityCert, KeyUsage};
use x509_cert::{Certificate, ext::pkix::ExtendedKeyUsage};

static TIME_STAMPING: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.3.8");

/// The certificates to which a timestamp's signer must chain. There are none by default, since anyone can make one.
#[derive(Debug, Default)]
pub struct TimestampAuthorities(Vec<TrustAnchor<'static>>);

impl TimestampAuthorities {
    /// Trusts every certificate of a PEM file, or one in DER.
    pub fn trust(&mut self, file: &[u8]) -> Result<(), Error> {
        let unusable = || Error::Invalid("it is not a certificate in PEM or DER".into());
        let listed = CertificateDer::pem_slice_iter(file).collect::<Result<Vec<_>, _>>();
        let mut certificates = listed.map_err(|_| unusable())?;
        if certificates.is_empty() {
            certificates.push(file.to_vec().into());
        }
        for certificate in &certificates {
            self.0.push(webpki::anchor_from_trusted_cert(certificate).map_err(|_| unusable())?.to_owned());
        }
        Ok(())
    }

    /// The name of a token's signer, once its signature, purpose and path hold as of the token's own time.
    pub(super) fn signer_of(&self, token: &Token) -> Result<String, Flaw> {
        let signer = EndEntityCert::try_from(&token.signer).map_err(Flaw::BadCertificate)?;
        let certificate = Certificate::from_der(&token.signer)?.tbs_certificate;
        // A token often names only the kind of key, so each algorithm is tried.
        let algorithms = supported();
        if !algorithms.iter().any(|it| signer.verify_signature(*it, &token.signed, &token.signature).is_ok())
        {
            let lacking = unsupported(&certificate.subject_public_key_info);
            return Err(lacking.map_or(Flaw::BadSignature, Flaw::Unsupported));
        }

        // The signer must state the purpose (RFC 3161 §2.3). Those above it need only not rule it out.
        let purposes = certificate.get::<ExtendedKeyUsage>()?;
        if !purposes.is_some_and(|(is_critical, it)| is_critical && it.0 == [TIME_STAMPING]) {
            return Err(Flaw::WrongPurpose);
        }
        let purpose = KeyUsage::required_if_present(TIME_STAMPING.as_bytes());

        let seconds = u64::try_from(token.at.as_second()).map_err(|_| Flaw::OutOfDate)?;
        let at = UnixTime::since_unix_epoch(Duration::from_secs(seconds));
        match signer.verify_for_usage(&algorithms, &self.0, &token.certificates, at, purpose, None, None) {
            Ok(_) => Ok(certificate.subject.to_string()),
            Err(webpki::Error::CertExpired { .. } | webpki::Error::CertNotValidYet { .. }) => {
                Err(Flaw::OutOfDate)
            }
            // The second is what comes of taking a trusted authority's name.
            Err(webpki::Error::UnknownIssuer | webpki::Error::InvalidSignatureForPublicKey) => {
                Err(Flaw::Untrusted)
            }
            Err(
                webpki::Error::UnsupportedSignatureAlgorithmContext(_)
                | webpki::Error::UnsupportedSignatureAlgorithmForPublicKeyContext(_),
            ) => Err(Flaw::Unsupported("that of a certificate on its path".into())),
            Err(other) => Err(Flaw::BadCertificate(other)),
        }
    }
}
