//! Finds the file of the network that hears notes.

use std::env;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use retrograde_listen::{Network, WrongNetwork};
use retrograde_show::Files;

/// The variable that names the folder which holds the file.
const FOLDER: &str = "RETROGRADE_MODELS";

/// Puts the network's file at a path, or says why it cannot.
pub type NetworkFetcher = fn(&Path) -> Result<(), String>;

static FETCHER: OnceLock<NetworkFetcher> = OnceLock::new();

/// Has `fetcher` called whenever a recording needs the network, and the user's cache lacks it. The
/// library downloads nothing by itself. Only the first call counts.
pub fn fetch_network_with(fetcher: NetworkFetcher) {
    FETCHER.get_or_init(|| fetcher);
}

/// Why there is no network.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoNetwork {
    #[error("the Basic Pitch network is not at {}", .0.display())]
    Missing(PathBuf),
    #[error("the Basic Pitch network could not be fetched ({why}); save it as {}", path.display())]
    Unfetched { path: PathBuf, why: String },
    #[error("{} cannot be read: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} cannot be used: {cause}", path.display())]
    Wrong { path: PathBuf, cause: WrongNetwork },
}

/// The network: from the folder that the user names, or else from the user's cache. Among files
/// that are in memory it is found by its name.
pub(super) fn load(files: &Files) -> Result<Network, NoNetwork> {
    let named = env::var_os(FOLDER).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let path = named.clone().or_else(cache).unwrap_or_default().join(Network::FILE);
    match (read(files, &path), FETCHER.get()) {
        (Err(_), Some(fetch))
            if named.is_none() && cache().is_some() && files.is_on_disk(&path) =>
        {
            fetch(&path).map_err(|why| NoNetwork::Unfetched { path: path.clone(), why })?;
            read(files, &path)
        }
        (network, _) => network,
    }
}

fn read(files: &Files, path: &Path) -> Result<Network, NoNetwork> {
    let mut bytes = Vec::new();
    let path = path.to_owned();
    match files
        .open(&path)
        .and_then(|file| file.contents.take(Network::BYTES + 1).read_to_end(&mut bytes))
    {
        Ok(_) => Network::load(&bytes).map_err(|cause| NoNetwork::Wrong { path, cause }),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(NoNetwork::Missing(path)),
        Err(cause) => Err(NoNetwork::Unreadable { path, cause }),
    }
}

/// Retrograde's folder in the cache, where each system keeps that.
fn cache() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let at_home = |folder| Some(env::home_dir()?.join(folder));
    let cache = match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => at_home("Library/Caches"),
        _ => variable("XDG_CACHE_HOME").or_else(|| at_home(".cache")),
    };
    Some(cache?.join("retrograde"))
}
