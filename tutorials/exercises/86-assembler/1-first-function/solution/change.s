        .text
        .globl  change
change: imull   %edx, %esi
        movl    %edi, %eax
        subl    %esi, %eax
        ret
