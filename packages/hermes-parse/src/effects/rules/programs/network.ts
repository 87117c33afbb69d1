import { DOWNLOADS, FETCHES, MUTATES } from '../../rule.ts';
import { matching } from '../pattern-rule.ts';

export const NETWORK_PROGRAMS = [
  matching(
    'network.probe',
    'Looks up or probes another host',
    FETCHES,
    `ping|dig|nslookup|host|whois|traceroute|mtr|nmap|masscan|sftp|ftp
     subfinder|amass|sherlock|maigret|holehe|theHarvester|whatweb|grpcurl|websocat|wscat|lighthouse|speedtest
     dnsx|naabu|katana|gau|waybackurls|assetfinder|testssl.sh|sslscan|wafw00f|shodan|smbclient|ldapsearch|iperf3|mosh
     openssl s_client`,
  ),
  matching(
    'network.capture',
    'Saves a web page as a picture or a document',
    DOWNLOADS,
    'agent-browser|browser-use|playwright-cli|playwright screenshot|pdf',
  ),
  matching(
    'network.browse',
    'Browses or searches the web',
    FETCHES,
    `lynx|w3m|ddgr|ddgs|googler|firecrawl|opencli|agent-reach|agent-browser|browser-use|playwright-cli|scrapy|trafilatura
     clawhub|clawdhub|skillhub|skills search|find|explore
     hermes skills search|browse
     npm|pnpm view|info|search|audit|outdated
     pip-audit|snyk|govulncheck`,
  ),
  matching(
    'network.download',
    'Downloads files',
    DOWNLOADS,
    'yt-dlp|youtube-dl|gallery-dl|aria2c|gdown|httrack|spotdl|svn|degit',
  ),
  matching(
    'network.tunnel',
    'Opens a tunnel to this machine',
    FETCHES,
    'ngrok|cloudflared|localtunnel|tailscale',
  ),
  matching('network.mail', 'Sends email', MUTATES, 'sendmail|msmtp|mail|mailx|mutt|swaks', 'email'),
];
