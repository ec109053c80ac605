//! Values to bytes and back, between processes that run the same version.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

const LABEL: &str = concat!("cogprint ", env!("CARGO_PKG_VERSION"), "\n");

pub(super) fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>> {
    let mut bytes = LABEL.as_bytes().to_vec();
    bincode::serde::encode_into_std_write(value, &mut bytes, bincode::config::standard())
        .map_err(|fault| Error::Limit(format!("cannot pass on a task's result: {fault}.")))?;
    Ok(bytes)
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let body = bytes.strip_prefix(LABEL.as_bytes());
    let decode = |body| bincode::serde::decode_from_slice(body, bincode::config::standard()).ok();
    body.and_then(decode).map(|(value, _)| value).ok_or_else(|| {
        Error::Request(format!(
            "a task's input is damaged or from another version. Install cogprint {} everywhere.",
            env!("CARGO_PKG_VERSION")
        ))
    })
}
