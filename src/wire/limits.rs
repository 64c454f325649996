//! The limits that host and extension must agree on. `extension/shared/wire.ts` is generated from them.

macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident = $value:literal;)*) => {
        $(#[allow(dead_code, reason = "some bind the extension alone")] $(#[doc = $doc])+ pub const $name: u32 = $value;)*

        /// Each limit's comment, name and value.
        #[cfg(test)]
        pub const ALL: &[(&str, &str, u32)] = &[$((concat!($($doc),+), stringify!($name), $name),)*];
    };
}

limits! {
    /// How long an ordinary read may keep a frame busy.
    READ_TIME_MS = 2_500;
    /// The largest PDF that is read.
    MAX_PDF_BYTES = 67_108_864;
    /// How much of a PDF one reply carries.
    PDF_CHUNK_BYTES = 1_048_576;
    /// A guard ends after its tab has been quiet for this long.
    GUARD_QUIET_MS = 3_000;
    /// How long a guard waits for a server that has not answered, and may yet redirect.
    GUARD_REQUEST_MS = 120_000;
    /// How long a guard waits for a page's `load` event, which starts a meta refresh.
    GUARD_LOAD_MS = 10_000;
}
