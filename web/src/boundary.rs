//! The functions that the browser calls, and those that it provides.
//!
//! The page asks [`reserve`] for room, writes a request's JSON and then its file there, and calls
//! [`call`]. That calls the page's `answer`, which copies what it is shown before it returns.
//! Meanwhile it may call the page's `fetch`, which reserves room in turn, for a file of the site.
//!
//! No pointer is ever read or written through on this side. `unsafe` is needed only to give the
//! exports plain names, which nothing else in the module has, and to state the imports' types,
//! which are those in `page/engine/instance.ts`.
#![allow(unsafe_code)]

use std::cell::RefCell;

use retrograde::Progress;

use crate::Session;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(share: f64);
    safe fn fetch(path: *const u8, path_length: usize) -> bool;
    safe fn answer(json: *const u8, json_length: usize, bytes: *const u8, bytes_length: usize);
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

/// The address of `length` bytes for the next request.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Answers the request in the reserved bytes, of which the first `json_length` are its JSON.
#[unsafe(no_mangle)]
extern "C" fn call(json_length: usize) {
    crate::fetch_with(|path| fetch(path.as_ptr(), path.len()).then(|| INPUT.take()));
    let input = INPUT.take();
    let (request, file) = input.split_at(json_length.min(input.len()));
    SESSION.with_borrow_mut(|session| {
        let progress = Progress::observed(|at| progress(at)).into();
        let (json, bytes) = session.answer(request, file, &progress);
        answer(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
    });
}
