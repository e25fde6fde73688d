/** From files.js, which `sequitur site` writes: the SHA-256 of each file to keep, by its path. One that `serve` makes on demand has none. */
declare const SITE: { version: string; files: Record<string, string | null> };
