//! A live wall of real processes, on loopback.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use ureq::Agent;

use crate::number;
use crate::product::{Product, STAFF_CODE};

/// A child process, which is killed when this is dropped.
pub struct Process(Child);

impl Process {
    pub fn signal(&self, signal: Signal) -> Result<()> {
        Ok(kill_process(Pid::from_child(&self.0), signal)?)
    }

    pub fn stop(mut self) -> Result<()> {
        self.signal(Signal::TERM)?;
        ensure!(self.0.wait()?.success(), "it did not stop cleanly");
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A coordinator, its nodes, and a client for its routes.
pub struct Wall<'a> {
    product: &'a Product,
    pub listen: String,
    pub web: String,
    agent: Agent,
    /// The coordinator is 0, and the nodes count from 1.
    pub processes: BTreeMap<usize, Process>,
}

pub fn each_node(status: &Value, key: &str) -> Vec<f64> {
    status["nodes"].as_array().into_iter().flatten().map(|node| number(&node[key])).collect()
}

impl<'a> Wall<'a> {
    /// With nothing started.
    pub fn new(product: &'a Product) -> Result<Self> {
        let free = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
        let (listen, web) = (free[0].local_addr()?.to_string(), free[1].local_addr()?.to_string());
        let agent = Agent::config_builder().proxy(None).max_idle_connections_per_host(32).build().new_agent();
        Ok(Self { product, listen, web, agent, processes: BTreeMap::new() })
    }

    /// Running, on nodes that draw nothing. `arguments` are the coordinator's.
    pub fn open(product: &'a Product, arguments: &str, nodes: usize) -> Result<Self> {
        let mut wall = Self::new(product)?;
        wall.start(&format!("coordinator {arguments}"))?;
        (1..=nodes).try_for_each(|node| wall.start_node(node))?;
        wall.settle(nodes)?;
        Ok(wall)
    }

    fn spawn(&mut self, place: usize, arguments: &str) -> Result<()> {
        self.processes.remove(&place);
        let child = self.product.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        self.processes.insert(place, Process(child));
        Ok(())
    }

    /// A `coordinator` or a `rehearse`.
    pub fn start(&mut self, arguments: &str) -> Result<()> {
        self.spawn(0, &format!("{arguments} --listen {} --web {}", self.listen, self.web))
    }

    pub fn start_node(&mut self, node: usize) -> Result<()> {
        let listen = self.listen.clone();
        self.spawn(
            node,
            &format!("node --name node-{node} --coordinator {listen} --display none --threads 1"),
        )
    }

    /// As staff.
    pub fn send(&self, method: &str, route: &str, body: &Value) -> Result<Vec<u8>> {
        self.send_bytes(
            method,
            route,
            if body.is_null() { String::new() } else { body.to_string() }.as_bytes(),
        )
    }

    pub fn send_bytes(&self, method: &str, route: &str, body: &[u8]) -> Result<Vec<u8>> {
        self.send_typed(method, route, "application/octet-stream", body)
    }

    pub fn send_typed(&self, method: &str, route: &str, media_type: &str, body: &[u8]) -> Result<Vec<u8>> {
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}/{route}", self.web));
        let request = request.header("Content-Type", media_type);
        let request = request.header("Authorization", format!("Bearer {STAFF_CODE}")).body(body)?;
        Ok(self.agent.run(request)?.body_mut().read_to_vec()?)
    }

    pub fn status(&self) -> Result<Value> {
        Ok(serde_json::from_slice(&self.send("GET", "api/status", &Value::Null)?)?)
    }

    pub fn wait_until(&self, mut holds: impl FnMut(&Value) -> bool) -> Result<Value> {
        let began = Instant::now();
        loop {
            match self.status() {
                Ok(status) if holds(&status) => return Ok(status),
                last if began.elapsed() > Duration::from_secs(120) => bail!("gave up waiting, at {last:?}"),
                _ => sleep(Duration::from_millis(5)),
            }
        }
    }

    pub fn settle(&self, nodes: usize) -> Result<Value> {
        self.wait_until(|status| nodes_up(status) == nodes)
    }
}

pub fn nodes_up(status: &Value) -> usize {
    status["nodes"].as_array().into_iter().flatten().filter(|node| node["state"] == "up").count()
}
