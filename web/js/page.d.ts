// What start.js uses and TypeScript does not know: the page's wasm, and what only some browsers tell.

export default function init(): Promise<unknown>;

declare global {
  interface Navigator {
    connection?: { saveData?: boolean; type?: string };
    deviceMemory?: number;
  }
}
