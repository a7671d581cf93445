//! The two JavaScript types that the module touches. `js-sys` has them too, but takes 20 s to compile.

use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

#[wasm_bindgen]
extern "C" {
    /// A function that is given a progress event's JSON, and returns whether to stop.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "(event: string) => boolean")]
    pub type Listener;

    // It throws only to leave an instance that has trapped, so nothing here may catch that.
    #[wasm_bindgen(method)]
    fn call(listener: &Listener, receiver: &JsValue, event: &str) -> bool;

    /// Bytes in JavaScript's memory. A slice or a `Vec` would leave a copy in ours that nothing wipes.
    #[wasm_bindgen(typescript_type = "Uint8Array")]
    pub type Uint8Array;

    /// A copy of `bytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Uint8Array;

    #[wasm_bindgen(method, getter)]
    fn length(array: &Uint8Array) -> usize;

    // JavaScript sees the slice as a view of our memory, and so writes to it in place.
    #[wasm_bindgen(js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy(target: &mut [u8], source: &Uint8Array);
}

impl Listener {
    /// Gives the listener an event, and returns whether to stop.
    pub fn notify(&self, event: &str) -> bool {
        self.call(&JsValue::UNDEFINED, event)
    }
}

impl Uint8Array {
    /// A copy in the module's memory.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.length()];
        copy(&mut bytes, self);
        bytes
    }

    /// A copy that is wiped when it is dropped.
    pub fn to_secret(&self) -> Zeroizing<Vec<u8>> {
        Zeroizing::new(self.to_vec())
    }
}
