from campaign.core.rules.figures import FIGURE


def all_figures_worded(get_response):
    """Fails any test in which a page or a spreadsheet shows an amount or a day as it is stored."""

    def check(request):
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/"):
            assert not FIGURE.search(response.text), FIGURE.search(response.text)
        return response

    return check
