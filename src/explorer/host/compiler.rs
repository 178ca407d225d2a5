//! The thread that compiles, so that keys are answered meanwhile.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::driver::Recipe;
use crate::error::{Error, Result};
use crate::explorer::build::{Build, Order};

pub struct Compiler {
    orders: Sender<Order>,
    builds: Receiver<Build>,
    /// The last order, until its build has been handed over.
    awaited: Option<Order>,
    asked_at: Instant,
}

impl Compiler {
    pub fn start(recipe: Recipe) -> Result<Compiler> {
        let ((orders, inbox), (outbox, builds)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            while let Ok(first) = inbox.recv() {
                // Of the orders that piled up during a long compile, only the last is still wanted.
                let order = inbox.try_iter().last().unwrap_or(first);
                if outbox.send(Build::new(&recipe, order)).is_err() {
                    break;
                }
            }
        };
        thread::Builder::new().spawn(work).map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
        Ok(Compiler { orders, builds, awaited: None, asked_at: Instant::now() })
    }

    /// Does nothing if that is under way already.
    pub fn ask_for(&mut self, order: Order) {
        if self.awaited.as_ref() != Some(&order) {
            (self.awaited, self.asked_at) = (Some(order.clone()), Instant::now());
            self.orders.send(order).expect("the thread lives as long as the channel");
        }
    }

    /// Waits until `patience` has passed since the latest order.
    pub fn finished(&mut self, patience: Duration) -> Option<Build> {
        let build = self.builds.recv_timeout(patience.saturating_sub(self.asked_at.elapsed())).ok()?;
        self.awaited.take_if(|order| *order == build.order);
        Some(build)
    }
}
