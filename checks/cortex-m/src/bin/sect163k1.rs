#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    secant_cortex_m::footprint::run(secant::curves::sect163k1)
}
