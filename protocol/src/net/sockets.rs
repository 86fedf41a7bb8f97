//! The one file that touches ZeroMQ: a ROUTER that takes calls, and a DEALER for each call made.
//!
//! The library has no heartbeats, a DEALER never recovers once its peer restarts, and a reused
//! identity can evict its successor. So each attempt gets a new socket, to which the ROUTER gives a
//! new identity.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::mpsc::{Sender, UnboundedReceiver, channel};
use tokio::task::{JoinHandle, spawn_local};
use tokio::time::{sleep, timeout};
use zeromq::{DealerSocket, RouterSendHalf, RouterSocket, Socket, SocketRecv, SocketSend, ZmqMessage};

use super::Shared;
use super::conversation::converse;
use crate::Link;
use crate::seal::{Greeter, Side};

/// The library waits ever longer between its own attempts, so they are cut short.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(500);
const GREETING_TIMEOUT: Duration = Duration::from_secs(1);
const REDIAL: Duration = Duration::from_millis(100);
const REDIAL_WHEN_REFUSED: Duration = Duration::from_secs(1);
const MAX_CALLERS: usize = 1024;
const QUEUED_PIECES: usize = 64;

pub(super) async fn serve(
    listener: TcpListener,
    mut requests: UnboundedReceiver<(SocketAddr, bool)>,
    shared: Arc<Shared>,
) {
    spawn_local(take_calls(listener, Arc::clone(&shared)));
    let mut calls: BTreeMap<SocketAddr, JoinHandle<()>> = BTreeMap::new();
    while let Some((address, wanted)) = requests.recv().await {
        if wanted {
            calls.entry(address).or_insert_with(|| spawn_local(keep_calling(address, Arc::clone(&shared))));
        } else if let Some(call) = calls.remove(&address) {
            call.abort();
            let _ = call.await;
        }
    }
}

async fn take_calls(listener: TcpListener, shared: Arc<Shared>) {
    let mut router = RouterSocket::new();
    router.bind_listener(listener).await.expect("the listener is already bound");
    let (replies, mut incoming) = router.split();
    let mut callers: BTreeMap<Bytes, Sender<Bytes>> = BTreeMap::new();
    let mut calls_taken = 0;
    while let Ok(message) = incoming.recv().await {
        let Ok([identity, piece]) = <[Bytes; 2]>::try_from(message.into_vec()) else {
            shared.drop_message();
            continue;
        };
        if let Some(caller) = callers.get(&identity) {
            // If its conversation has ended, the caller will notice the silence and call again.
            let _ = caller.send(piece).await;
            continue;
        }

        callers.retain(|_, caller| !caller.is_closed());
        let greeter = Greeter::new(&shared.key, Side::Listener);
        let accepted = greeter.accept(&piece);
        // Even a caller that is refused gets the greeting, from which it learns why.
        reply(&mut replies.clone(), &identity, greeter.greeting()).await;
        match accepted {
            Ok(seals) if callers.len() < MAX_CALLERS => {
                let (sender, mut pieces) = channel(QUEUED_PIECES);
                callers.insert(identity.clone(), sender);
                calls_taken += 1;
                let (shared, mut replies, link) =
                    (Arc::clone(&shared), replies.clone(), Link::Caller(calls_taken));
                spawn_local(async move {
                    let send = async |piece| reply(&mut replies, &identity, piece).await;
                    converse(&shared, link, seals, &mut pieces, send).await;
                });
            }
            Ok(_) => {}
            Err(refusal) => shared.refuse(format!("refused a caller: {refusal}")),
        }
    }
}

async fn reply(replies: &mut RouterSendHalf, identity: &Bytes, piece: Vec<u8>) -> bool {
    let mut message = ZmqMessage::from(piece);
    message.push_front(identity.clone());
    replies.send(message).await.is_ok()
}

async fn keep_calling(address: SocketAddr, shared: Arc<Shared>) {
    loop {
        sleep(call(address, &shared).await.unwrap_or(REDIAL)).await;
    }
}

/// Holds one connection for as long as it lasts. Returns how long to wait, if longer than usual.
async fn call(address: SocketAddr, shared: &Shared) -> Option<Duration> {
    let mut dealer = DealerSocket::new();
    timeout(CONNECT_TIMEOUT, dealer.connect(&format!("tcp://{address}"))).await.ok()?.ok()?;
    let (mut outgoing, mut incoming) = dealer.split();
    let mut next_piece = async || incoming.recv().await.ok()?.into_vec().pop();

    let greeter = Greeter::new(&shared.key, Side::Caller);
    outgoing.send(greeter.greeting().into()).await.ok()?;
    let seals = match greeter.accept(&timeout(GREETING_TIMEOUT, next_piece()).await.ok()??) {
        Ok(seals) => seals,
        Err(refusal) => {
            shared.refuse(format!("cannot join {address}: {refusal}"));
            return Some(REDIAL_WHEN_REFUSED);
        }
    };

    let (sender, mut pieces) = channel(QUEUED_PIECES);
    let forward = async move {
        while sender.send(next_piece().await?).await.is_ok() {}
        None::<()>
    };
    let send = async |piece: Vec<u8>| outgoing.send(piece.into()).await.is_ok();
    tokio::select! {
        _ = forward => None,
        () = converse(shared, Link::Dialled(address), seals, &mut pieces, send) => None,
    }
}
