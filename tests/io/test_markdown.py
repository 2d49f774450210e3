"""Markdown files as they are shown."""

import pytest

from fastseg import read_document


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("# 人工**智能**和~~大~~数*据*", "人工智能和大数据"),
        ("人工**智能。**机器**“学习”**，**注意:**这里", "人工智能。机器“学习”，注意:这里"),
        ("王**说 138****5678", "王**说 138****5678"),
        ("![图](images/3fa9.jpg)![](data:image/svg+xml;base64,AAAA)正文", "正文"),
        ("人工[智能](http://example.com)和[数据][1]\n\n[1]: a.html", "人工智能和数据"),
        ("| 甲 | 乙 |\n|---|:-:|\n| 数**据** | 北京<br>大学 |", "甲\t乙\n数据\t北京 大学"),
        ("---\ntitle: 标题\ntags: [a]\n---\n正文", "正文"),
        ("---\n正文\n\n---\n结尾", "正文\n结尾"),
        ("```python\nprint(a*b*c)\n```\n1. `d*e*`\n> 引文", "print(a*b*c)\nd*e*\n引文"),
        ('<p align="center">\n<img src="a.png">标题</p>\n\n<!-- 注\n\n释 -->', "标题"),
        ("正文\n\n[^1]: 脚注", "正文\n脚注"),
        ("好吃\r\n便宜\r\n", "好吃\n便宜"),
        ("", ""),
    ],
    ids=range(13),
)
@pytest.mark.parametrize("name", ["a.md", "a.MARKDOWN"])
def test_the_text_is_as_shown(tmp_path, name, source, shown):
    (tmp_path / name).write_bytes(source.encode())
    assert read_document(tmp_path / name) == shown
