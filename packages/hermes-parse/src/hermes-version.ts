/** The Hermes release whose rules this library follows. */
export const HERMES_VERSION = '0.19.0';
