//! Errors about the method of a request.

use isoscope_algebra::error::{At, Error, ErrorCode};

pub(super) fn at_method(error: Error) -> Error {
    error.at("/method")
}

/// Points an error at `/method` only if the method does not apply, since work can also fail through no field's fault.
pub(super) fn at_method_if_inapplicable(error: Error) -> Error {
    if error.code == ErrorCode::MethodNotApplicable && error.pointer.is_empty() {
        at_method(error)
    } else {
        error
    }
}
