// What the workers' loaders use and TypeScript does not know.

/** Defined by the script that a loader imports. */
declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;

interface WorkerGlobalScope {
  /** The site's address, in a worker that another origin's page has started. */
  site?: string;
}
