from django.urls import URLPattern

campaign_patterns: list[URLPattern] = []
site_patterns: list[URLPattern] = []
