"""Where LocalStack differs from CloudFormation, shown by templates that do not use the macro.

When one of these fails, LocalStack has caught up, and a scenario can assert more.
"""

import pytest
from botocore.exceptions import ClientError
from stacks import Stack


def test_it_resolves_references_before_transforms_run():
    """This is why macro_first.py exists."""
    with pytest.raises(ClientError, match=r"Unresolved resource dependencies \[ServerlessRestApi\]"):
        Stack("plain-sam").plan("plain-sam.yaml")
