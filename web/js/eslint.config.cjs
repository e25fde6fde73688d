const { recommended } = require("@eslint/js").configs;

// TypeScript knows which names each script has, and reports those that it lacks.
module.exports = [{ ...recommended, rules: { ...recommended.rules, eqeqeq: "error", "no-undef": "off" } }];
