/** Each export writes messages.js, which has the site's translations. */
declare const CATALOGUES: [Record<string, string[]>, number[]][];
