//! The ways in which a command ends, other than with success.

use crate::project::messages::Messages;
use crate::tree::diagnostic::Diagnostic;

pub(super) enum Stop {
    /// An input is at fault, or the output cannot be written. It holds what has not been reported yet.
    Fault(Messages),
    WrongCall(Messages),
    /// Whoever was reading the output, such as `head`, has seen enough.
    PipeClosed,
    /// `diff` found what it was asked to fail on.
    Destructive,
    /// `lint` has written its findings, for which cfn-lint would exit with this code.
    Findings(u8),
}

impl Stop {
    pub fn wrong_call(fault: Diagnostic) -> Self {
        Self::WrongCall(Messages::general([fault]))
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::PipeClosed => 0,
            Self::Fault(_) => 1,
            Self::WrongCall(_) => 2,
            Self::Destructive => 3,
            Self::Findings(code) => *code,
        }
    }
}

impl From<Messages> for Stop {
    fn from(messages: Messages) -> Self {
        if messages.is_wrong_argument() { Self::WrongCall(messages) } else { Self::Fault(messages) }
    }
}
