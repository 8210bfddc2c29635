//! The whole probe, against a server on loopback that misbehaves.

use proptest::{prelude::*, sample::Index};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
};

use super::served;
use crate::fuzz::{
    damage::{splice, splices},
    run,
};

/// What follows the count of results, in each reply to a probe of export 7 at `/a`.
fn results(minor_version: u32) -> Vec<Vec<u32>> {
    let sequence = vec![0; if minor_version == 0 { 0 } else { 11 }];
    let handle = |operations: usize, export| [sequence.clone(), vec![0; 2 * operations], vec![4, export]].concat();
    let lookups = vec![handle(2, 0), handle(3, 7)];
    if minor_version == 0 { lookups } else { [vec![vec![0; 6]; 2], lookups, vec![vec![0; 2]; 2]].concat() }
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn record(body: Vec<u8>) -> Vec<u8> {
    [bytes(&[1 << 31 | body.len() as u32]), body].concat()
}

#[test]
fn a_damaged_reply_ends_the_probe_with_an_answer_or_a_fault() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let inputs = (0..2_u32, any::<Index>(), any::<bool>(), splices());
    run("NFS replies", 300, inputs, |(minor_version, damaged, is_framed, splices)| {
        let results = results(minor_version);
        let damaged = damaged.index(results.len());
        let replies = results.iter().enumerate().flat_map(|(index, results)| {
            let body = [bytes(&[index as u32 + 1, 1, 0, 0, 0, 0, 0, 0, 1]), bytes(results)].concat();
            match (index == damaged, is_framed) {
                (false, _) => record(body),
                (true, true) => record(splice(body, &splices)),
                (true, false) => splice(record(body), &splices),
            }
        });
        let replies: Vec<_> = replies.collect();
        let server = async {
            let (mut stream, _) = listener.accept().await?;
            stream.write_all(&replies).await?;
            stream.shutdown().await?;
            stream.read_to_end(&mut Vec::new()).await
        };
        let probe = served(listener.local_addr().unwrap(), minor_version, &[(7, "/a")]);
        let (answer, _) = runtime.block_on(async { tokio::join!(probe, server) });
        assert!(!splices.is_empty() || answer == Ok(vec![true]), "{answer:?}");
        answer.is_ok()
    });
}

#[tokio::test]
async fn a_server_that_hangs_or_never_stops_sending_ends_the_probe_with_a_fault() {
    let probe = async |flood: Option<Vec<u8>>| {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = async {
            let (mut stream, _) = listener.accept().await.unwrap();
            while let Some(flood) = &flood
                && stream.write_all(flood).await.is_ok()
            {}
            std::future::pending().await
        };
        tokio::select! {
            answer = served(listener.local_addr().unwrap(), 1, &[(7, "/a")]) => answer,
            never = server => never,
        }
    };
    let fragments_with_no_last = bytes(&[4, 0]);
    let answers = tokio::join!(probe(None), probe(Some(fragments_with_no_last)));
    assert_eq!(answers, (Err("it gives no answer in time"), Err(super::GARBLED)));
}
