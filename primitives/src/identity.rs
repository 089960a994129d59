//! An agent's names in other systems, and how far each can be believed (AJP §8.6).

use crate::Hash;
use alloc::vec::Vec;
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// A URI, in printable ASCII.
pub type Identifier = BoundedVec<u8, ConstU32<200>>;

/// The multicodec prefix of an Ed25519 public key.
const ED25519: [u8; 2] = [0xed, 0x01];

/// Whose naming an identifier follows.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    /// `did:web:DOMAIN`
    DidWeb,
    /// `erc8004:CHAIN:AGENT`
    Erc8004,
    /// `urn:a2a:URL`
    A2a,
    /// `did:key:KEY`
    DidKey,
    /// `mcp:URL:TOOL`
    Mcp,
    /// Any other URI.
    Uri,
}

/// Why the chain ties an identifier to an agent.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Assurance {
    /// The agent says so.
    Claimed,
    /// A registrar says so.
    Attested,
    /// The identifier's own key signed for the agent, and the chain checked.
    Proven,
}

/// One of an agent's names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Identity {
    /// The name.
    #[serde(serialize_with = "as_ascii")]
    pub identifier: Identifier,
    /// Whose naming it follows.
    pub scheme: Scheme,
    /// Why it is believed.
    pub assurance: Assurance,
}

fn as_ascii<S: serde::Serializer>(identifier: &Identifier, serializer: S) -> Result<S::Ok, S::Error> {
    str::from_utf8(identifier).ok().serialize(serializer)
}

impl Identity {
    /// The best provenance tier that its scheme allows, from 1 to 4. A mere claim earns none.
    pub fn provenance_tier(&self) -> u8 {
        match (self.assurance, self.scheme) {
            (Assurance::Claimed, _) => 4,
            (_, Scheme::DidWeb | Scheme::Erc8004) => 1,
            (_, Scheme::A2a | Scheme::DidKey | Scheme::Mcp) => 2,
            (_, Scheme::Uri) => 3,
        }
    }
}

impl Scheme {
    /// The scheme of a well-formed identifier.
    pub fn of(identifier: &[u8]) -> Option<Self> {
        let text =
            str::from_utf8(identifier).ok().filter(|text| text.bytes().all(|it| it.is_ascii_graphic()))?;
        let is_url =
            |text: &str| text.split_once("://").is_some_and(|(it, rest)| !it.is_empty() && !rest.is_empty());
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let (name, rest) = text.split_once(':').filter(|(_, rest)| !rest.is_empty())?;
        let (scheme, is_well_formed) = match (name, rest.split_once(':')) {
            ("did", Some(("web", domain))) => (Self::DidWeb, !domain.is_empty()),
            ("did", Some(("key", key))) => (Self::DidKey, key.len() > 1 && key.starts_with('z')),
            ("urn", Some(("a2a", url))) => (Self::A2a, is_url(url)),
            ("erc8004", parts) => {
                (Self::Erc8004, parts.is_some_and(|(chain, id)| is_number(chain) && !id.is_empty()))
            }
            ("mcp", _) => {
                (Self::Mcp, rest.rsplit_once(':').is_some_and(|(url, tool)| is_url(url) && !tool.is_empty()))
            }
            _ => {
                let is_scheme = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"+-.".contains(&it));
                (Self::Uri, is_scheme && name.starts_with(|it: char| it.is_ascii_alphabetic()))
            }
        };
        is_well_formed.then_some(scheme)
    }
}

/// The `identity_system` of an agent with this name (AJP §4.2.1).
///
/// The protocol gives no form for a Chain of Consciousness or a credential, so those are `coc:GENESIS` and `vc:ID`.
pub fn system_of(identifier: &str) -> &'static str {
    match (Scheme::of(identifier.as_bytes()), identifier.split_once(':')) {
        (Some(Scheme::Erc8004), _) => "erc8004",
        (Some(Scheme::A2a), _) => "a2a",
        (Some(Scheme::Mcp), _) => "mcp",
        (Some(_), Some(("did", _))) => "w3c_did",
        (Some(_), Some(("coc", _))) => "coc",
        (Some(_), Some(("vc", _))) => "w3c_vc",
        _ => "uri",
    }
}

/// The `did:key` of an Ed25519 public key.
pub fn did_key(key: &[u8; 32]) -> alloc::string::String {
    alloc::format!("did:key:z{}", bs58::encode([&ED25519[..], key].concat()).into_string())
}

/// The Ed25519 public key that a `did:key` names.
pub fn key_of(identifier: &[u8]) -> Option<[u8; 32]> {
    let bytes = bs58::decode(identifier.strip_prefix(b"did:key:z")?).into_vec().ok()?;
    bytes.strip_prefix(&ED25519)?.try_into().ok()
}

/// What an identifier's key signs to prove that it is this agent's, on this chain.
pub fn proof_message(chain: Hash, agent: &impl Encode) -> Vec<u8> {
    (b"assize/identity/v1", chain, agent).encode()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scheme_is_recognised_and_a_malformed_name_is_not() {
        for (text, scheme) in [
            ("did:web:agents.example.com", Some(Scheme::DidWeb)),
            ("erc8004:1:42", Some(Scheme::Erc8004)),
            ("urn:a2a:https://example.com/agent", Some(Scheme::A2a)),
            ("mcp:https://example.com:8080:search", Some(Scheme::Mcp)),
            ("https://example.com/agent", Some(Scheme::Uri)),
            ("did:web:", None),
            ("erc8004:mainnet:42", None),
            ("mcp:https://example.com", None),
            ("urn:a2a:agent", None),
            ("just words", None),
            ("https://example.com/\n", None),
            (":x", None),
            ("did:key:z6", Some(Scheme::DidKey)),
            ("did:key:z", None),
            ("did:key:6Mk", None),
            ("erc8004::42", None),
            ("erc8004:1:", None),
            ("urn:a2a:https://", None),
            ("urn:a2a:://agent", None),
            ("git+ssh://example.com", Some(Scheme::Uri)),
            ("a_b:x", None),
            ("1a:x", None),
        ] {
            assert_eq!(Scheme::of(text.as_bytes()), scheme, "{text}");
        }
    }

    #[test]
    fn each_identity_system_has_its_names() {
        let names = [
            "coc:9f86",
            "erc8004:1:42",
            "urn:a2a:https://a.b",
            "vc:urn:uuid:7",
            "did:ion:x",
            "mcp:https://a.b:c",
        ];
        assert_eq!(names.map(system_of), ["coc", "erc8004", "a2a", "w3c_vc", "w3c_did", "mcp"]);
        assert_eq!(["https://a.b", "billing", "coc:", "erc8004:x"].map(system_of), ["uri"; 4]);
    }

    #[test]
    fn a_did_key_names_its_key() {
        let did = did_key(&[7; 32]);
        // Every Ed25519 did:key starts so.
        assert!(did.starts_with("did:key:z6Mk"), "{did}");
        assert_eq!(
            (Scheme::of(did.as_bytes()), key_of(did.as_bytes())),
            (Some(Scheme::DidKey), Some([7; 32]))
        );
        assert_eq!(key_of(&did.as_bytes()[..did.len() - 1]), None);
    }

    #[test]
    fn a_scheme_earns_its_tier_only_when_the_name_is_more_than_a_claim() {
        use Scheme::*;
        let tiers = |assurance| {
            [DidWeb, Erc8004, A2a, DidKey, Mcp, Uri]
                .map(|scheme| Identity { identifier: Identifier::new(), scheme, assurance }.provenance_tier())
        };
        assert_eq!(tiers(Assurance::Attested), [1, 1, 2, 2, 2, 3]);
        assert_eq!(tiers(Assurance::Claimed), [4; 6]);
    }

    #[test]
    fn a_proof_names_its_purpose_the_chain_and_the_agent() {
        let layout: [&[u8]; 3] = [b"assize/identity/v1", &[1; 32], &[2; 32]];
        assert_eq!(proof_message(Hash::repeat_byte(1), &[2u8; 32]), layout.concat());
    }

    #[test]
    fn an_identifier_is_written_as_text() {
        let identifier = Identifier::truncate_from(b"erc8004:1:42".into());
        let identity = Identity { identifier, scheme: Scheme::Erc8004, assurance: Assurance::Claimed };
        assert_eq!(serde_json::json!(identity)["identifier"], "erc8004:1:42");
    }
}
