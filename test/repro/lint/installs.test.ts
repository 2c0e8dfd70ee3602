import { snippets } from "./snippets.ts";

snippets("env-pinned", {
  python: [
    '!pip install -q numpy «\n%pip install numpy==1.26.4\n!pip install "numpy>=1" «',
    "!pip install -r requirements.txt\n!pip install -e .\n!pip list",
    "%conda install -c conda-forge numpy=1.26\n!conda install -y numpy «",
    'subprocess.check_call([sys.executable, "-m", "pip", "install", "numpy"]) «',
    'note = "pip install numpy"',
    "!conda install -c conda-forge numpy «\n!pip install -c pins.txt numpy",
    "!conda install --file r.txt\n!conda install --prefix env numpy=1.26\n!pip install --requirement r.txt",
    "!pip install -t lib numpy==1.26.4",
    "!pip install -i https://example.org/simple numpy==1.26.4\n!pip install -qr requirements.txt",
    "!pip install -e lib\n!pip install -e git+https://example.org/a.git «",
  ],
  r: [
    'install.packages(c("a", "b")) «\nremotes::install_version("a", "1.0")\nrenv::restore()',
    'install.packages("a", repos = "https://example.org/cran") «\ninstall.packages("a", repos = "https://example.org/cran/2024-01-05")',
    'remotes::install_github("a/b") «\nremotes::install_github("a/b@v1.2")',
    'BiocManager::install("a") «\nrenv::install("a@1.0")\ndevtools::install("folder")',
  ],
  julia: ['Pkg.add("CSV") «\nPkg.add(name = "CSV", version = "0.10.4")\nPkg.instantiate()'],
});
