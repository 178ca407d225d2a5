#include &lt;stdio.h&gt; // error: HTML
int main(void) { puts(&quot;hello&quot;); }
