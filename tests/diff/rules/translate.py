"""Runs SAM's translator on each line of standard input, and prints the result on a line, or null if SAM refuses it."""

import json
import sys

from samtranslator.model.exceptions import InvalidDocumentException
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

for line in sys.stdin:
    try:
        plain = Translator({}, Parser()).translate(json.loads(line), {}, get_managed_policy_map=dict)
    except InvalidDocumentException:
        plain = None
    print(json.dumps(plain))
