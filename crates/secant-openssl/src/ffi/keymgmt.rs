//! The functions of provider-keymgmt(7).

use std::ffi::{CStr, c_int, c_void};

use super::call::{Context, Object, Owned, change, create, free, need, read, status};
use super::libcrypto::Callback;
use super::memory::Text;
use super::params::{Params, Requests, declare, with_params};
use super::table::{Dispatch, dispatch};
use super::{decoder, exchange, signature};
use crate::generate::Generator;
use crate::key::{Key, Selection, Slot};

pub(super) const OPERATION: c_int = 10;
pub(super) const NAMES: &CStr = c"EC:id-ecPublicKey:1.2.840.10045.2.1";
pub(super) const DESCRIPTION: &CStr = c"Secant EC keys";

pub(super) const LOAD: c_int = 8;
pub(super) const FREE: c_int = 10;
pub(super) const GET_PARAMS: c_int = 11;
pub(super) const EXPORT: c_int = 42;

pub(super) const FUNCTIONS: &[Dispatch] = dispatch! {
    1 => new,
    2 => gen_init,
    3 => gen_set_template,
    4 => gen_set_params,
    5 => gen_settable_params,
    6 => generate,
    7 => free::<Generator>,
    LOAD => load,
    FREE => free::<Slot>,
    GET_PARAMS => get_params,
    12 => gettable_params,
    13 => set_params,
    14 => settable_params,
    20 => query_operation_name,
    21 => has,
    22 => validate,
    23 => matches,
    40 => import,
    41 => importable_params,
    EXPORT => export,
    43 => importable_params,
    44 => duplicate,
};

extern "C" fn new(context: Option<&Context>) -> Owned<Slot> {
    create(context, |(), _| Ok(Slot::Empty))
}

extern "C" fn gen_init(
    context: Option<&Context>,
    selection: Selection,
    params: Params,
) -> Owned<Generator> {
    create(context, |(), _| {
        let mut generator = Generator::new(selection);
        generator.set(params).map(|()| generator)
    })
}

extern "C" fn gen_set_template(
    generator: Option<&mut Object<Generator>>,
    template: Option<&Object<Slot>>,
) -> c_int {
    status(change(generator, |generator, _| {
        need("the template", template)?.state.key().map(|key| generator.set_template(key))
    }))
}

extern "C" fn gen_set_params(generator: Option<&mut Object<Generator>>, params: Params) -> c_int {
    status(change(generator, |generator, _| generator.set(params)))
}

extern "C" fn gen_settable_params(_: *const c_void, _: *const c_void) -> Params<'static> {
    declare!(Generator::SETTABLE)
}

extern "C" fn generate(
    generator: Option<&Object<Generator>>,
    _: Option<Callback>,
    _: *mut c_void,
) -> Owned<Slot> {
    create(generator, |generator, provider| generator.generate(provider).map(Slot::Filled))
}

unsafe extern "C" fn load(reference: *const c_void, _: usize) -> Owned<Slot> {
    // SAFETY: OpenSSL passes a key manager only the references of its own provider's decoders.
    unsafe { decoder::referred(reference) }.take()
}

extern "C" fn get_params(slot: Option<&Object<Slot>>, requests: Requests) -> c_int {
    status(read(slot, |slot, _| {
        let key = slot.key()?;
        requests.answer(|name| key.get(name))
    }))
}

extern "C" fn gettable_params(_: *const c_void) -> Params<'static> {
    declare!(Key::GETTABLE)
}

extern "C" fn set_params(slot: Option<&mut Object<Slot>>, params: Params) -> c_int {
    status(change(slot, |slot, _| slot.key_mut()?.set(params)))
}

extern "C" fn settable_params(_: *const c_void) -> Params<'static> {
    declare!(Key::SETTABLE)
}

extern "C" fn query_operation_name(operation: c_int) -> Text<'static> {
    match operation {
        exchange::OPERATION => Text::new(c"ECDH"),
        signature::OPERATION => Text::new(c"ECDSA"),
        _ => Text::NULL,
    }
}

extern "C" fn has(slot: Option<&Object<Slot>>, selection: Selection) -> c_int {
    (read(slot, |slot, _| Ok(slot.has(selection))) == Some(true)).into()
}

/// The quick check is the full one.
extern "C" fn validate(slot: Option<&Object<Slot>>, selection: Selection, _: c_int) -> c_int {
    status(read(slot, |slot, _| slot.key()?.validate(selection)))
}

extern "C" fn matches(
    slot: Option<&Object<Slot>>,
    other: Option<&Object<Slot>>,
    selection: Selection,
) -> c_int {
    let verdict = read(slot, |slot, _| {
        Ok(slot.key()?.matches(need("the other key", other)?.state.key()?, selection))
    });
    (verdict == Some(true)).into()
}

extern "C" fn import(
    slot: Option<&mut Object<Slot>>,
    selection: Selection,
    params: Params,
) -> c_int {
    status(change(slot, |slot, provider| {
        Slot::import(provider, selection, params).map(|new| *slot = new)
    }))
}

extern "C" fn importable_params(_: Selection) -> Params<'static> {
    declare!(Key::IMPORTABLE)
}

pub(super) unsafe extern "C" fn export(
    slot: Option<&Object<Slot>>,
    selection: Selection,
    callback: Callback,
    argument: *mut c_void,
) -> c_int {
    // SAFETY: OpenSSL gave the callback with this argument.
    let hand_over = |params: Params| unsafe { callback(params, argument) };
    status(read(slot, |slot, _| {
        let key = slot.key()?;
        let is_taken = with_params(&key.export(selection)?, hand_over) != 0;
        is_taken.then_some(()).ok_or_else(|| key.group.not_taken())
    }))
}

extern "C" fn duplicate(slot: Option<&Object<Slot>>, selection: Selection) -> Owned<Slot> {
    create(slot, |slot, _| slot.duplicate(selection))
}
