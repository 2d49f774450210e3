"""Small PDF and Word files."""

import docx
from docx.oxml import parse_xml

SIZE = 10  # of the font, and so the width of every character
FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UTF16-H/DescendantFonts"
    "[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>/FontDescriptor"
    "<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/Ascent 880/Descent -120>>>>]>>"
)
PICTURE = "q 100 0 0 100 0 0 cm BI /W 1 /H 1 /BPC 8 /CS/G ID x EI Q"


def save_pdf(path, *pages, width=300, height=400, turned=False, trailer=""):
    """A page is a list of (x, y from the top, text) and of raw operators, or None for a scan."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", FONT]
    box = f"[0 0 {height} {width}]/Rotate 90" if turned else f"[0 0 {width} {height}]"
    for page in pages:
        content = ""
        for part in [PICTURE] if page is None else page:
            if isinstance(part, str):
                content += f"{part}\n"
                continue
            x, y, text = part
            matrix = f"0 1 -1 0 {y} {x}" if turned else f"1 0 0 1 {x} {height - y}"
            content += f"BT /F {SIZE} Tf {matrix} Tm <{text.encode('utf-16-be').hex()}> Tj ET\n"
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox{box}/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R>>/ExtGState<</Sheer<</ca 0.2>>>>>>>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body, offsets = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    path.write_bytes(f"{body}xref\n0 {size}\n0000000000 65535 f \n{offsets}{end}".encode())
    return path


def column(lines, x=30, top=60):
    """Lines under each other. Ideographic spaces indent."""
    return [
        (x + SIZE * line.count("\u3000"), top + 15 * i, line.lstrip())
        for i, line in enumerate(lines)
    ]


def wrapped(paragraphs, width, indent=""):
    texts = [indent + paragraph for paragraph in paragraphs]
    return [text[i : i + width] for text in texts for i in range(0, len(text), width)]


def save_docx(path, body):
    """`body` is XML, with the prefixes `w`, `mc` and `se`."""
    document = docx.Document()
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
        ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
        ' xmlns:se="http://schemas.microsoft.com/office/word/2015/wordml/symex"'
    )
    document.element.body[:0] = list(parse_xml(f"<w:body {namespaces}>{body}</w:body>"))
    document.save(str(path))
    return path
