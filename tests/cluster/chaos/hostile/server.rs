//! A TCP server that answers every request in one bad manner.

use std::{
    io::{self, Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use crate::chaos::rig::dice::Dice;

/// What follows the promising start of a reply.
#[derive(Clone)]
pub enum Manner {
    Hangs,
    Drips,
    /// These bytes, over and over.
    Floods(Vec<u8>),
    /// These bytes, and no more.
    Says(Vec<u8>),
}

impl Manner {
    pub fn babbles() -> Self {
        let mut dice = Dice::default().throw("babble");
        Self::Says((0..4096).map(|_| dice.u8(..)).collect())
    }

    /// Ends when the client hangs up.
    fn answer(&self, start: &[u8], mut stream: &TcpStream) -> io::Result<u64> {
        let _request = stream.read(&mut [0; 4096])?;
        stream.write_all(start)?;
        match self {
            Self::Hangs => {}
            Self::Drips => loop {
                stream.write_all(b" ")?;
                thread::sleep(Duration::from_millis(200));
            },
            Self::Floods(bytes) => loop {
                stream.write_all(bytes)?;
            },
            Self::Says(bytes) => stream.write_all(bytes).and_then(|()| stream.shutdown(std::net::Shutdown::Write))?,
        }
        io::copy(&mut stream, &mut io::sink())
    }
}

pub struct Server {
    pub address: SocketAddr,
    connections: Arc<AtomicUsize>,
}

impl Server {
    pub fn start(host: &str, start: Vec<u8>, manner: Manner) -> Self {
        let listener = TcpListener::bind((host, 0)).unwrap();
        let server = Self { address: listener.local_addr().unwrap(), connections: Arc::default() };
        let connections = server.connections.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                connections.fetch_add(1, Ordering::Relaxed);
                let (start, manner) = (start.clone(), manner.clone());
                thread::spawn(move || manner.answer(&start, &stream));
            }
        });
        server
    }

    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::Relaxed)
    }
}
