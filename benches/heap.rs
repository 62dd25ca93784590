//! Prints, for each file, the most bytes of heap that its expansion holds at once.
//!
//! A process's own memory would hide the growth of small workloads. Counting slows each allocation, so `speed` is apart.

mod work;

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> std::io::Result<()> {
    for file in work::arguments() {
        let text = std::fs::read_to_string(&file)?;
        // Whatever is set up once is not a cost of the workload.
        work::expand(&text);
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        work::expand(&text);
        println!("{} {file}", HEAP.peak_usage() - before);
    }
    Ok(())
}
