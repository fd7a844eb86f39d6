//! Shared ownership, also on a CPU that has no compare-and-swap.

/// `Arc` where it exists, and else `Rc`, whose owners cannot cross threads or interrupts.
#[cfg(target_has_atomic = "ptr")]
pub type Shared<T> = alloc::sync::Arc<T>;
/// `Arc` where it exists, and else `Rc`, whose owners cannot cross threads or interrupts.
#[cfg(not(target_has_atomic = "ptr"))]
pub type Shared<T> = alloc::rc::Rc<T>;

/// `Send` and `Sync` wherever [`Shared`] can be.
#[cfg(target_has_atomic = "ptr")]
pub trait Shareable: Send + Sync + 'static {}
/// `Send` and `Sync` wherever [`Shared`] can be.
#[cfg(not(target_has_atomic = "ptr"))]
pub trait Shareable: 'static {}

#[cfg(target_has_atomic = "ptr")]
impl<T: Send + Sync + ?Sized + 'static> Shareable for T {}
#[cfg(not(target_has_atomic = "ptr"))]
impl<T: ?Sized + 'static> Shareable for T {}
