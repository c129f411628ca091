//! Finds passwords, tokens and `${ENV}` values, and keeps them out of what is stored and shown.

mod mask;
mod served;
pub(crate) mod tokens;

pub(crate) use self::mask::{MASK, Secrets, TELLING_LENGTH};
pub(crate) use self::served::ServedFolder;
pub(crate) use self::tokens::{tokens_in_text, without_credentials, without_tokens};
