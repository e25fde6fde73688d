// In a worker, the page's own module runs the rules that need no parse.

import init from "./page.js";

init().catch(reportError);
