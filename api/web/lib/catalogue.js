// English. The server answers this address with the catalogue of the language that is wanted.

/** @type {{code: string, choices: string[], plurals: number[], messages: Record<string, string[]>}} */
export default { code: "en", choices: ["en"], plurals: [], messages: {} };
