//! The marks that the page script writes into text, each as one Unicode noncharacter.
//!
//! The host takes them out before it looks for secrets, and spells them afterwards, so that no mark
//! can split a secret. The page script drops these characters wherever a page wrote them.

macro_rules! marks {
    ($($name:ident = $character:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mark {
            $($name,)*
        }

        impl Mark {
            #[cfg(any(test, feature = "internals"))]
            pub const ALL: &[(Self, char)] = &[$((Self::$name, $character),)*];

            pub fn character(self) -> char {
                match self {
                    $(Self::$name => $character,)*
                }
            }

            pub fn of(character: char) -> Option<Self> {
                match character {
                    $($character => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

marks! {
    LabelStart = '\u{FDD1}',
    LabelEnd = '\u{FDD2}',
    SuperscriptStart = '\u{FDD3}',
    SuperscriptEnd = '\u{FDD4}',
    SubscriptStart = '\u{FDD5}',
    SubscriptEnd = '\u{FDD6}',
    StruckStart = '\u{FDD7}',
    StruckEnd = '\u{FDD8}',
    BoldStart = '\u{FDD9}',
    BoldEnd = '\u{FDDA}',
    Selected = '\u{FDE0}',
    Current = '\u{FDE1}',
    Expanded = '\u{FDE2}',
    Collapsed = '\u{FDE3}',
    Pressed = '\u{FDE4}',
    Invalid = '\u{FDE5}',
    Disabled = '\u{FDE6}',
}
