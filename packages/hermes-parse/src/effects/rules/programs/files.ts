import { NOTHING, WRITES } from '../../rule.ts';
import { matching } from '../pattern-rule.ts';

export const FILE_PROGRAMS = [
  matching(
    'files.edit',
    'Edits files in place',
    WRITES,
    `sed|gsed|yq -i|--in-place
     patch|chown|chgrp|rmdir|rename|dos2unix|vim|vi|nano|Set-Content|Add-Content|Out-File
     docker|podman cp
     defaults write`,
  ),
  matching(
    'files.check',
    'Only checks or lists files',
    NOTHING,
    `black|isort|ruff|cargo|rustfmt --check
     tsc --noEmit
     unzip -l|-p
     tesseract * stdout
     tar -t|--list
     tar tf|tzf|tvf`,
  ),
  matching(
    'files.format',
    'Reformats source files',
    WRITES,
    `prettier|biome|gofmt --write|-w
     eslint|ruff|oxlint|rubocop --fix
     black|isort|rustfmt
     ruff|cargo|go|deno format|fmt`,
  ),
  matching(
    'files.archive',
    'Packs or unpacks an archive',
    WRITES,
    'tar|zip|unzip|gzip|gunzip|bzip2|xz|7z|unrar|split',
  ),
  matching(
    'files.convert',
    'Converts or renders a document, picture or recording',
    WRITES,
    `ffmpeg|sox|magick|convert|mogrify|gifsicle|cwebp|inkscape|rsvg-convert|screencapture|whisper
     soffice|libreoffice|wkhtmltopdf|qpdf|pdftk|pdftoppm|pdfimages|ocrmypdf|tesseract|mmdc|manim
     pdflatex|xelatex|lualatex|latexmk|bibtex|tectonic|typst|quarto|marp|pg_dump|mongodump|ssh-keygen
     pdftotext|pdfunite|pdfseparate|pdfcrop|img2pdf|ebook-convert|plantuml|d2|vhs|asciinema|optipng|pngquant|sips
     qrencode|edge-tts|marker_single|tailwindcss|hugo|mysqldump|arecord|mkcert|certbot|jadx|apktool|analyzeHeadless|foremost|airodump-ng
     tcpdump|tshark|dumpcap -w
     binwalk -e
     openssl genrsa|genpkey|req`,
  ),
  matching(
    'files.build',
    'Builds or scaffolds a project',
    WRITES,
    `tsc|gcc|g++|clang|javac|rustc|cmake|xcodebuild|cookiecutter|create-next-app|create-vite
     npm|pnpm|yarn|bun|cargo|uv|poetry|dotnet init|create|new|build
     npm|pnpm|yarn|bun run build
     go build|generate
     rails|ng|nest|django-admin|flutter generate|g|new|create|startproject
     shadcn|astro|storybook|ansible-galaxy add|init
     alembic revision|init
     prisma|drizzle-kit generate|init
     prisma migrate dev
     manage.py makemigrations|startapp
     swift|gradle|gradlew|mvn build|package|assemble*`,
  ),
];
