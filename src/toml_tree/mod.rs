//! TOML files as trees that remember where each key was written, and edits that keep a file's
//! comments.

mod comments;
mod editor;
mod layers;
mod node;
mod path;
mod read;
mod redefinition;
mod syntax_errors;
mod write;

pub use comments::strip_comments;
pub use editor::{EditValue, TomlEditor};
pub use node::{Node, Value};
pub use path::{PathSegment, TomlPath, child_path, path_from_keys, path_keys};
