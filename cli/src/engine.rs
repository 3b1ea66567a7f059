//! Chooses what answers Fill's requests.

use std::path::PathBuf;

use showtell::fill::{Engine, Error, Reply, Request};

#[derive(clap::Args)]
pub struct EngineArgs {
    /// How to search: auto, prior, beam, dp-beam or induction
    #[arg(long, default_value_t)]
    pub engine: Engine,
    /// The width of the beam engines
    #[arg(long, value_name = "WIDTH", default_value_t = 10)]
    pub beam: usize,
    /// Weights from `trainer export`, in place of the shipped ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

pub type Filler = Box<dyn Fn(&Request) -> Result<Reply, Error>>;

impl EngineArgs {
    #[cfg(feature = "network")]
    pub fn load(&self) -> anyhow::Result<Filler> {
        use anyhow::Context;
        use showtell::{
            Backend,
            fill::{Network, shipped_weights},
        };

        let load = |bytes: &[u8]| pollster::block_on(Network::load(bytes, Backend::Cpu));
        let open = |path: &PathBuf| anyhow::Ok(load(&std::fs::read(path)?)?);
        let own = self
            .weights
            .as_ref()
            .map(|path| open(path).with_context(|| path.display().to_string()));
        let (own, shipped) = (own.transpose()?, [const { std::cell::OnceCell::new() }; 2]);
        Ok(Box::new(move |request| {
            if request.engine == Engine::Prior {
                return showtell::fill::fill(request);
            }
            let network = own.as_ref().unwrap_or_else(|| {
                shipped[usize::from(request.engine == Engine::Induction)].get_or_init(|| {
                    load(shipped_weights(request.engine)).expect("the shipped weights are whole")
                })
            });
            pollster::block_on(network.fill(request))
        }))
    }

    #[cfg(not(feature = "network"))]
    pub fn load(&self) -> anyhow::Result<Filler> {
        anyhow::ensure!(self.weights.is_none(), "this showtell was built without the network");
        Ok(Box::new(showtell::fill::fill))
    }
}
