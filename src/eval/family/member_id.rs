//! How a member gets its logical ID. **This never changes:** a changed ID replaces a user's live resource.

use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use crate::tree::limits::MAX_LOGICAL_ID;
use crate::tree::node::Text;

const HASH_DIGITS: usize = 8;

/// `family` is ASCII letters and digits, or empty.
pub(crate) fn member_id(family: &str, key: &str) -> Text {
    let mut id = SmallVec::<[u8; 64]>::from_slice(family.as_bytes());
    let (mut starts_run, mut is_simple) = (true, true);
    for byte in key.bytes() {
        if byte.is_ascii_alphanumeric() {
            id.push(if starts_run { byte.to_ascii_uppercase() } else { byte });
        } else {
            is_simple &= matches!(byte, b'-' | b'_');
        }
        starts_run = !byte.is_ascii_alphanumeric();
    }
    let id = str::from_utf8(&id).unwrap_or_default();
    if is_simple && id.len() > family.len() && id.len() <= MAX_LOGICAL_ID {
        return id.into();
    }
    let kept: String = id.chars().take(MAX_LOGICAL_ID - HASH_DIGITS).collect();
    let hash = Sha256::digest(key);
    ecow::eco_format!("{kept}{:02X}{:02X}{:02X}{:02X}", hash[0], hash[1], hash[2], hash[3])
}
