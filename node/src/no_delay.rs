//! Turns off Nagle's algorithm on the RPC server.
//!
//! The SDK leaves it on, which holds the second of two close answers back for 40 ms. It offers no
//! setting and keeps its socket to itself, so that is found among the process's descriptors.

use socket2::SockRef;
use std::{fs, io, os::fd::BorrowedFd};

/// Connections that are accepted from now on inherit the setting from the listener.
pub fn on_port(port: u16) -> io::Result<()> {
    let descriptors =
        fs::read_dir("/dev/fd")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    for descriptor in descriptors {
        // SAFETY: the listener stays open while the node runs. Any other descriptor is only asked
        // for its address, which fails harmlessly if another thread has closed it.
        #[allow(unsafe_code)]
        let descriptor = unsafe { BorrowedFd::borrow_raw(descriptor) };
        let socket = SockRef::from(&descriptor);
        if socket
            .local_addr()
            .ok()
            .and_then(|address| address.as_socket())
            .is_some_and(|it| it.port() == port)
        {
            socket.set_tcp_nodelay(true)?;
        }
    }
    Ok(())
}
