//! Values as bytes. The only module that knows bincode, which is no longer maintained.
//!
//! Model files hold these bytes, so a replacement must write bincode 2's standard format.

use bincode::config::standard;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Appends a value to `bytes`.
pub(crate) fn encode(value: &impl Serialize, mut bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    let written = bincode::serde::encode_into_std_write(value, &mut bytes, standard());
    written.map(|_| bytes).map_err(|fault| fault.to_string())
}

/// The value that `bytes` begin with, and how many it took. `None` if they are damaged, or
/// claim to hold more than `MAX_BYTES`.
pub(crate) fn decode<T: DeserializeOwned, const MAX_BYTES: usize>(
    bytes: &[u8],
) -> Option<(T, usize)> {
    bincode::serde::decode_from_slice(bytes, standard().with_limit::<MAX_BYTES>()).ok()
}
