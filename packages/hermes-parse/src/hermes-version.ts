/** The newest Hermes release whose rules this library knows. */
export const HERMES_VERSION = '0.22.2';
