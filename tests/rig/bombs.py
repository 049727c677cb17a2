"""Small files that stand for much more: packed, nested or multiplied."""

import io
import sys
import zipfile

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MIB = 1024**2
TURN = b'{"source": "talk", "text": "Hello"}\n'
WORD_BODY = "word/document.xml"


def zipped(name, content, method=zipfile.ZIP_DEFLATED, declared=None):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr(name, content)
        if declared:
            archive.infolist()[0].file_size = declared
    return packed.getvalue()


def zstandard(mebibytes):
    """A turn, and then blank lines."""
    return zstd.compress(TURN) + zstd.compress(b"\n" * MIB) * mebibytes


def xml_entities():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE d [<!ENTITY e0 "ha">{entities}]><d>&e9;</d>'


def yaml_aliases(form="[{}]"):
    """`form` is what holds each level's ten aliases of the level before."""
    levels = (f"a{n + 1}: &a{n + 1} {form.format(', '.join([f'*a{n}'] * 10))}\n" for n in range(12))
    return "a0: &a0 {ha: ha}\n" + "".join(levels)


def yaml_merges():
    return yaml_aliases("{{<<: [{}]}}")


def nested(depth, opening="[", closing="]"):
    return opening * depth + closing * depth
