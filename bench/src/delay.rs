//! The default exhibit on a slow network. In a network namespace of its own, every packet between the
//! processes goes out through a tunnel device, is held here, and is then put back.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::channel;
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::product::{Product, succeed};
use crate::wall::Wall;
use crate::{number, table};

const DELAY: Duration = Duration::from_millis(1);
/// Each packet is held for up to this much longer.
const JITTER: Duration = Duration::from_millis(1);
const DIVERT: &str = "set -e; ip link set lo up; ip link set slow mtu 65000 up
    for key in accept_local route_localnet; do echo 1 >/proc/sys/net/ipv4/conf/slow/$key; done
    for link in all slow; do echo 0 >/proc/sys/net/ipv4/conf/$link/rp_filter; done
    ip route add default dev slow src 127.0.0.1 table 7
    ip rule add pref 20 lookup local; ip rule del pref 0; ip rule add pref 10 iif lo lookup 7";

pub fn run(product: &Product) -> Result<()> {
    let mut inside = Command::new("unshare");
    inside.args(["--map-root-user", "--net"]).arg(std::env::current_exe()?).args([&product.binary; 2]);
    ensure!(inside.arg("delay-inside").status()?.success(), "cannot make a slow network");
    Ok(())
}

fn tunnel() -> Result<File> {
    let device = File::options().read(true).write(true).open("/dev/net/tun")?;
    // An `ifreq`: the name, and then the flags.
    let mut request = [0_u8; size_of::<libc::ifreq>()];
    request[..4].copy_from_slice(b"slow");
    request[libc::IFNAMSIZ..][..2].copy_from_slice(&((libc::IFF_TUN | libc::IFF_NO_PI) as i16).to_ne_bytes());
    // SAFETY: the call reads and writes one `ifreq`, and the buffer is that long.
    let done = unsafe { libc::ioctl(device.as_raw_fd(), libc::TUNSETIFF, request.as_mut_ptr()) };
    ensure!(done == 0, "cannot make a tunnel: {}", std::io::Error::last_os_error());
    Ok(device)
}

pub fn run_inside(product: &Product) -> Result<()> {
    static PACKETS: AtomicU64 = AtomicU64::new(0);
    let (mut from, (hold, held)) = (tunnel()?, channel::<(Instant, Vec<u8>)>());
    let mut back = from.try_clone()?;
    succeed(Command::new("sh").args(["-c", DIVERT]))?;
    spawn(move || {
        let mut packet = vec![0; 1 << 16];
        while let Ok(length) = from.read(&mut packet) {
            let share = (PACKETS.fetch_add(1, Ordering::Relaxed) as f64 * 0.618).fract();
            let _ = hold.send((Instant::now() + DELAY + JITTER.mul_f64(share), packet[..length].to_vec()));
        }
    });
    spawn(move || {
        held.into_iter().try_for_each(|(due, packet)| {
            sleep(due.saturating_duration_since(Instant::now()));
            back.write_all(&packet)
        })
    });

    let wall = Wall::open(product, "default", 4)?;
    sleep(Duration::from_secs(3));
    let (first, began) = (wall.status()?, Instant::now());
    sleep(Duration::from_secs(15));
    let last = wall.status()?;
    let ticks = number(&last["tick"]) - number(&first["tick"]);
    ensure!(PACKETS.load(Ordering::Relaxed) as f64 > 20.0 * ticks, "the packets went another way");
    table(&["With 1 to 2 ms of delay each way on every link", "Ticks a second", "A tick, ms"]);
    let rate = ticks / began.elapsed().as_secs_f64();
    println!("| The default exhibit on four nodes | {rate:.1} | {:.1} |", number(&last["tick_p50_ms"]));
    Ok(())
}
