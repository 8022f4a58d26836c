from support import modalfront


def test_version_names_the_program():
    assert modalfront("--version").stdout.startswith("modalfront ")


def test_bad_usage_exits_with_2():
    assert "--help" in modalfront("frobnicate", status=2).stderr
