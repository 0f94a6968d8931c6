//! Drawing frames on every core and handing them over in order.

use std::sync::mpsc;
use std::{io, panic, thread};

use super::error::{ExportError, go_on};
use super::job::Job;
use crate::scenes::renderer::{Cast, Renderer};

/// The pixels that all the threads together may have in hand: two frames of 8K.
const PIXEL_BUDGET: u64 = 1 << 26;

/// Turns a frame's pixels into other bytes, in a buffer that is used again for the next frame.
pub(super) type Encode<'a> = &'a (dyn Fn(&[u8], &mut Vec<u8>) -> io::Result<()> + Sync);

/// Draws every `stride`th frame, passes it through any `encode` on the thread that drew it, and
/// gives it to `sink` with its number, in order.
///
/// The threads take frames in turn and pass the sink round a ring, so a frame is never copied or
/// queued and memory is flat. A thread that fails breaks the ring, which stops the rest.
pub(super) fn draw(
    job: &Job,
    stride: usize,
    encode: Option<Encode>,
    sink: impl FnMut(u64, &[u8]) -> Result<(), ExportError> + Send,
) -> Result<(), ExportError> {
    let Job { show, plan, staging, progress, rendered } = *job;
    let affordable = PIXEL_BUDGET / (u64::from(plan.size.0) * u64::from(plan.size.1));
    let threads = rayon::current_num_threads().min(affordable.min(plan.frames) as usize).max(1);
    let (mut onwards, turns): (Vec<_>, Vec<_>) = (0..threads).map(|_| mpsc::channel()).unzip();
    drop(onwards[0].send(sink));
    onwards.rotate_left(1);

    let cast = &Cast::of(show);
    thread::scope(|scope| {
        let workers: Vec<_> = (turns.into_iter().zip(onwards).enumerate())
            .map(|(worker, (turn, onward))| {
                scope.spawn(move || {
                    let mut renderer =
                        Renderer::with_cast(cast.clone(), plan.size, plan.transparent);
                    let mut encoded = Vec::new();
                    for frame in (0..plan.frames).step_by(stride).skip(worker).step_by(threads) {
                        go_on(progress)?;
                        let mut bytes = match rendered {
                            Some(frames) => {
                                renderer.frame_over(&frames.pixels(frame)?, plan.time_of(frame))
                            }
                            None => renderer.frame(plan.time_of(frame)),
                        };
                        if let Some(encode) = encode {
                            encode(bytes, &mut encoded).map_err(|cause| staging.failed(cause))?;
                            bytes = &encoded;
                        }
                        let Ok(mut sink) = turn.recv() else { break };
                        sink(frame, bytes)?;
                        drop(onward.send(sink));
                    }
                    Ok(())
                })
            })
            .collect();
        (workers.into_iter()).try_for_each(|worker| {
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    })
}
