//! How to install a program on this system.

/// Something that the system's package manager provides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Package {
    Chromium,
    Ffmpeg,
    Node,
    Tesseract,
}

/// For each system: its id, its install command, and its names for each [`Package`] in order.
/// An empty name stands for `loop setup`. Ubuntu's Chromium is a snap, and its Node is too old.
const SYSTEMS: [(&str, &str, [&str; 4]); 8] = [
    (
        "debian",
        "sudo apt-get install -y",
        ["chromium chromium-headless-shell", "ffmpeg", "nodejs npm python3-pip", "tesseract-ocr"],
    ),
    ("ubuntu", "sudo apt-get install -y", ["", "ffmpeg", "python3-pip", "tesseract-ocr"]),
    ("fedora", "sudo dnf install -y", ["chromium", "ffmpeg", "nodejs npm", "tesseract"]),
    ("arch", "sudo pacman -S", ["chromium", "ffmpeg", "nodejs npm", "tesseract-data-eng"]),
    ("alpine", "sudo apk add", ["chromium", "ffmpeg", "nodejs npm", "tesseract-ocr-data-eng"]),
    ("suse", "sudo zypper install", ["chromium", "ffmpeg", "nodejs npm", "tesseract-ocr"]),
    ("macos", "brew install", ["--cask google-chrome", "ffmpeg", "node", "tesseract"]),
    (
        "windows",
        "winget install",
        ["Google.Chrome", "Gyan.FFmpeg", "OpenJS.NodeJS.LTS", "UB-Mannheim.TesseractOCR"],
    ),
];

impl Package {
    /// The command that installs it here.
    pub fn install_line(self) -> String {
        let release = std::fs::read_to_string("/etc/os-release").unwrap_or_default();
        self.line_for(std::env::consts::OS, &release)
    }

    fn line_for(self, os: &str, release: &str) -> String {
        let field = |name| release.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("");
        let ids = [os, field("ID="), field("ID_LIKE=")].map(|ids| ids.trim_matches(['"', '\'']));
        let mut ids = ids.iter().flat_map(|ids| ids.split(' '));
        let system = ids.find_map(|id| SYSTEMS.iter().find(|(known, ..)| *known == id));
        let (_, install, names) = system.unwrap_or(&SYSTEMS[0]);
        match names[self as usize] {
            "" => "loop setup".to_owned(),
            names => format!("{install} {names}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_for_the_nearest_known_system() {
        let mint = "NAME=\"Linux Mint\"\nID=linuxmint\nID_LIKE=\"ubuntu debian\"\n";
        assert_eq!(Package::Chromium.line_for("linux", mint), "loop setup");
        assert_eq!(Package::Ffmpeg.line_for("linux", "ID=fedora"), "sudo dnf install -y ffmpeg");
        assert_eq!(Package::Node.line_for("macos", ""), "brew install node");
    }
}
