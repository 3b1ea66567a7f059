site_name: mylib
site_url: !ENV SITE_URL
plugins: [search, mkdocstrings]
theme:
  name: material
  font: false
  features: [navigation.instant, navigation.footer]
  palette:
    scheme: slate
