//! Which vector instructions the kernel uses.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub struct VectorLevel(pub(crate) Level);

#[derive(Debug, thiserror::Error)]
#[error("unknown vector level `{0}`; expected avx512, avx2 or baseline")]
pub struct UnknownLevel(String);

impl VectorLevel {
    pub const NAMES: [&str; 3] = ["avx512", "avx2", "baseline"];

    /// The widest that this CPU has.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// The widest that this CPU has, up to the named one.
    pub fn capped(name: &str) -> Result<Self, UnknownLevel> {
        let best = Level::new();
        match name.trim().to_ascii_lowercase().as_str() {
            "avx512" | "" => Ok(Self(best)),
            #[cfg(target_arch = "x86_64")]
            "avx2" => Ok(Self(best.as_avx2().map_or(best, Level::Avx2))),
            #[cfg(not(target_arch = "x86_64"))]
            "avx2" => Ok(Self(best)),
            "baseline" => Ok(Self(Level::baseline())),
            _ => Err(UnknownLevel(name.to_owned())),
        }
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            _ => "baseline",
        }
    }
}
