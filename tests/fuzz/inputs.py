"""Fuzzes the parsers of input files with libFuzzer, AddressSanitizer and UBSan.

    inputs.py build
    inputs.py csv|arff|ace|npy|experiment [SECONDS]

Needs clang-16, libclang-rt-16-dev and `./dev build all`, whose library supplies all that is no
parser. The corpora stay in build/fuzz-inputs, so runs add up.
"""

import io
import os
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
OUT = ROOT / "build/fuzz-inputs"
LIBRARIES = "eigen3 fmt hdf5 icu-i18n icu-uc pugixml yaml-cpp zlib".split()
STUDY = ["config", "config_yaml", "data_section", "study_sections"]
FLAGS = "-std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all".split()


def build():
    OUT.mkdir(parents=True, exist_ok=True)
    sources = [*ROOT.glob("src/table/*.cpp"), *ROOT.glob("src/data/*.cpp")]
    sources += [ROOT / f"src/study/{name}.cpp" for name in STUDY]
    sources += [ROOT / "src/core/bitset.cpp", ROOT / "tests/fuzz/inputs.cpp"]
    (OUT / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in sorted(sources)))
    found = subprocess.check_output(["pkg-config", "--cflags", "--libs", *LIBRARIES], text=True)
    command = ["clang++-16", *FLAGS, "-fsanitize=fuzzer,address,undefined", "all.cpp", "-o", "fuzz"]
    includes = [f"-I{ROOT}/include", f"-I{ROOT}/src"]
    rest = [ROOT / "build/libmodalfront.so", f"-Wl,-rpath,{ROOT}/build"]
    subprocess.run([*command, *includes, *rest, *found.split()], cwd=OUT, check=True)


def npy(array):
    out = io.BytesIO()
    np.save(out, array)
    return out.getvalue()


def seeds(parser):
    if parser == "npy":
        matrix = np.arange(6).reshape(2, 3)
        kinds = ["<f8", ">f4", "<f2", "<i8", "u1", "?", "<U2", "S2"]
        return [npy(matrix.astype(kind)) for kind in kinds] + [npy(matrix.T), npy(matrix[0])]
    rows = "".join(f"{i * 7 % 11}.5,{'xyz'[i % 3]},\"['a', '{'bc'[i % 2]}']\"\n" for i in range(26))
    feature = "<feature><name>a b</name><v>1E1</v><v>2</v></feature>"
    texts = {
        "csv": [
            'id,x,y\r\n1,"a ""b""\nc",NA\r\n2,,1e5\r\n',
            "Title;;\n\nx;y;z\n1,5;1.234,5;TRUE\n2;-3;false\n",
            "f,a,a\ns,m,m\nid,,\n1,2,3\n4,5,6\n",
            "# a b\n1 2\n3 4\n",
            "x,k,class\n" + rows,
        ],
        "arff": [
            "% c\n@relation r\n@attribute 'a b' numeric\n@attribute k {x,'y z'}\n"
            "@attribute s string\n@attribute d date 'yyyy'\n@attribute b {0,1}\n@data\n"
            "1,x,'a\\'b',2001,1\n?,'y z',t,?,0,{2}\n{0 3,4 1}\n"
        ],
        "ace": [
            '<?xml version="1.0"?><!DOCTYPE a [<!ELEMENT v (#PCDATA)>]><feature_vector_file>'
            f"<data_set><data_set_id>a</data_set_id><section>{feature}</section>{feature}"
            "</data_set></feature_vector_file>",
            "<classifications_file><data_set><data_set_id>a</data_set_id><misc_info info_type='t'>"
            "x</misc_info><role>r</role><classification><section><class>b</class></section>"
            "<class>c</class></classification></data_set></classifications_file>",
            "<taxonomy_file><parent_class><class_name>a</class_name><sub_class><class_name>b"
            "</class_name></sub_class></parent_class></taxonomy_file>",
            "<feature_key_file><feature><name>a</name><parallel_dimensions>2"
            "</parallel_dimensions></feature></feature_key_file>",
        ],
        "experiment": [path.read_text() for path in ROOT.glob("experiments/*.yaml")],
    }
    return [text.encode() for text in texts[parser]]


def fuzz(parser, seconds=600):
    corpus = OUT / parser
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds(parser)):
        (corpus / f"seed{number}").write_bytes(seed)
    limits = [f"-max_total_time={seconds}", "-max_len=2048", "-timeout=20", "-rss_limit_mb=3000"]
    # After running out of memory, the leak check can go on for hours.
    backstop = ["timeout", "--signal=KILL", str(int(seconds) + 30)]
    done = subprocess.run(
        [
            *backstop,
            "./fuzz",
            parser,
            *limits,
            "-print_final_stats=1",
            "-print_funcs=0",
            "-verbosity=0",
        ],
        cwd=OUT,
        env=os.environ | {"FUZZ_PARSER": parser},
    )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{parser}: exit {done.returncode}, {used.ru_utime + used.ru_stime:.1f} s of CPU")
    return done.returncode


if __name__ == "__main__":
    sys.exit(build() if sys.argv[1] == "build" else fuzz(*sys.argv[1:]))
