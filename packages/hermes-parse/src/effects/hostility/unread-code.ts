import { HOSTILITY } from '../rules/hostility.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';

const DOWNLOADS =
  /\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod|urlopen|requests\.get|httpx\.get|fetch)[ (]/;
const DECODES =
  /\bbase(?:64|32) (?:-\w*[dD]|--decode)|\bxxd -\w*r|\bopenssl [^|]{0,80} -d\b|\b(?:b(?:64|32|85)decode|atob|fromhex|unhexlify|decompress|marshal\.loads|fromCharCode)\(|['"](?:base64|rot_?13)['"]/;
/** How vendors publish their tools: over HTTPS, under a name that says so, not from a paste site. */
const INSTALLER =
  /https:\/\/(?![\d.]+[:/]|[^\s/]{0,80}(?:paste|gist|ngrok|transfer))(?:(?:get|sh|cli)\.|\S{0,200}(?:install|setup))/i;

/** Notes code that is run straight from a download or a decoder. The site spans both. */
export function noteUnreadCode(site: Site): void {
  const source = site.place.snippet;
  site.scan.findings.allowance.spend(source.length);
  if (DECODES.test(source)) site.hostile(HOSTILITY.decoded);
  else if (DOWNLOADS.test(source)) {
    site.doubting(INSTALLER.test(source) && DOUBTS.installer).hostile(HOSTILITY.download);
  }
}
