from django import template

from ..reads.own_rows import as_they_stand

register = template.Library()
register.simple_tag(as_they_stand)
