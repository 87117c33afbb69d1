"""Prints whether Hermes blocks each prompt, without and with skills."""

import json
import sys

try:
    from tools.cronjob_prompt_scan import _scan_cron_prompt, _scan_cron_skill_assembled
except ImportError:
    from tools.cronjob_tools import _scan_cron_prompt, _scan_cron_skill_assembled

prompts = json.loads(sys.argv[1])
verdicts = [
    [bool(_scan_cron_prompt(prompt)), bool(_scan_cron_skill_assembled(prompt)[1])]
    for prompt in prompts
]
print(json.dumps(verdicts))
